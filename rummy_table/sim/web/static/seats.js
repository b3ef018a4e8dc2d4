// The four seats: where each is drawn, and its name plate, lights, pad and screen.

import { $, setText } from "./dom.js";
import { showScreen } from "./screen.js";

const counted = (number, noun) => `${number}\u00a0${noun}${Math.abs(number) === 1 ? "" : "s"}`;

export const SEATS = [1, 2, 3, 4];

// Clockwise from the viewer, by the number of seats to place; unused seats take what is left.
const PLACES = {
  2: ["bottom", "top", "left", "right"],
  3: ["bottom", "left", "right", "top"],
  4: ["bottom", "left", "top", "right"],
};
const LIGHTS = { green: "green, play", red: "red, wait", off: "off" };

export const seatElement = (seat) => $(`#seat-${seat}`);

export function nameOf(state, seat) {
  return state.seats.find((player) => player.seat === seat)?.name || `Seat ${seat}`;
}

export function buildSeats() {
  for (const seat of SEATS) {
    const element = $("#seat").content.firstElementChild.cloneNode(true);
    element.id = `seat-${seat}`;
    $("#table").append(element);
  }
}

function places({ seats, seat: viewer }) {
  const ring = seats.some(({ seat }) => seat === viewer) ? seats.length : SEATS.length;
  const order = SEATS.map((seat, step) => (step < ring ? ((viewer - 1 + step) % ring) + 1 : seat));
  return order.map((seat, step) => [seat, PLACES[ring][step]]);
}

function showPad(element, seat, { plugged, busy }) {
  element.classList.toggle("busy", busy);
  element.classList.toggle("unplugged", !plugged);
  setText(element, plugged ? `Pad ${seat}` : "Unplugged");
  element.ariaLabel = `Pad ${seat}${plugged ? "" : ", unplugged"}`;
}

export function showSeats(state) {
  for (const [seat, place] of places(state)) {
    const element = seatElement(seat);
    const player = state.seats.find((other) => other.seat === seat);
    const name = nameOf(state, seat);
    const number = player ? `Seat ${seat}` : "";
    const detail = [number, player && counted(player.score, "point")].filter(Boolean).join("\u00a0· ");
    element.dataset.place = place;
    element.dataset.light = state.lights[seat];
    element.ariaLabel = [name, number, player && counted(player.cards.length, "card")].filter(Boolean).join(", ");
    element.classList.toggle("vacant", !player);
    element.classList.toggle("to-act", state.turn === seat);
    setText($(".name", element), name);
    setText($(".detail", element), detail);
    $(".lights", element).ariaLabel = `Light: ${LIGHTS[state.lights[seat]]}`;
    showPad($(".pad", element), seat, state.pads[seat]);
    showScreen($(".screen", element), `Screen of seat ${seat}`, state.screens[seat]);
  }
}
