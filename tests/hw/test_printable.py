"""Exports the printed parts with OpenSCAD and measures the meshes."""

import shutil
import subprocess

import numpy as np
import pytest
import trimesh
from PIL import Image

from hw.diagrams import HW, MODELS, fingerprint, picture_path
from rummy_table.prompts.ai import RACK_SLOTS

BED = 180
CARD_AREA = 88.9 * 63.5

pytestmark = pytest.mark.skipif(not shutil.which("openscad"), reason="needs the Debian package openscad")


def openscad(model, output, *settings):
    command = ["openscad", "--hardwarnings", *(f"-D{s}" for s in settings), "-o", output]
    return subprocess.run([*command, HW / "printed" / f"{model}.scad"], capture_output=True, text=True)


def printable(folder, model, *settings):
    done = openscad(model, folder / "part.stl", *settings)
    assert done.returncode == 0, done.stderr
    mesh = trimesh.load_mesh(folder / "part.stl")
    assert mesh.is_volume
    assert mesh.body_count == 1
    assert max(mesh.extents) <= BED
    assert mesh.bounds[0][2] == pytest.approx(0, abs=0.01)
    return mesh


def flats(mesh, normal):
    """The area of each plane that faces `normal`."""
    facing = mesh.face_normals @ normal > 0.9999
    heights = mesh.triangles_center[facing] @ normal
    order = np.argsort(heights)
    planes = np.split(mesh.area_faces[facing][order], np.flatnonzero(np.diff(heights[order]) > 0.02) + 1)
    return [plane.sum() for plane in planes]


def test_the_rack_prints_in_sections_with_a_card_sized_ramp_for_every_slot(tmp_path):
    ramps = []
    for section in (1, 2):
        mesh = printable(tmp_path, "rack", f"section={section}")
        lying_on_its_side = np.array([np.cos(np.radians(30)), -np.sin(np.radians(30)), 0])
        *slots, _lid = flats(mesh, lying_on_its_side)
        ramps += [area for area in slots if area >= CARD_AREA]
    assert len(ramps) == RACK_SLOTS


def test_the_racks_numbers_run_on_from_section_to_section(tmp_path):
    assert openscad("rack", tmp_path / "rack.csg", "section=0").returncode == 0
    numbers = [part.split('"')[0] for part in (tmp_path / "rack.csg").read_text().split('text = "')[1:]]
    assert numbers == [str(slot + 1) for slot in range(RACK_SLOTS)]


@pytest.mark.parametrize(
    ("part", "holes"),
    [("tray", 0), ("deck", 4 + 2 + 3 + 2 + 1), ("hood", 2 + 1)],  # screws, keys, lights and the screen
)
def test_a_seats_part_prints_with_its_holes(part, holes, tmp_path):
    assert printable(tmp_path, "seat", f'part="{part}"').euler_number == 2 - 2 * holes


@pytest.mark.parametrize(
    ("model", "setting", "message"),
    [
        ("rack", "section=3", "from 0 to 2"),
        ("rack", "pitch=5", "too thin"),
        ("seat", 'part="lid"', "must be"),
    ],
)
def test_a_setting_that_cannot_work_is_refused(model, setting, message, tmp_path):
    done = openscad(model, tmp_path / "part.stl", setting)
    assert done.returncode != 0
    assert message in done.stderr


@pytest.mark.parametrize("source", MODELS, ids=lambda source: source.stem)
def test_a_models_picture_is_current(source):
    with Image.open(picture_path(source)) as picture:
        assert picture.info["source"] == fingerprint(source), "run `make diagrams`"
