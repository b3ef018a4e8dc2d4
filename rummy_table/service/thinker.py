"""Asks an AI for its move, and survives one that raises or never answers."""

from queue import Empty, SimpleQueue
from threading import Thread

from rummy_table.ai import make_ai
from rummy_table.engine.notation import parse_step
from rummy_table.errors import NotationError
from rummy_table.table.effects import Think, Thought

PATIENCE_SECONDS = 5.0  # of real time, on a virtual clock too


class Thinker:
    """Gives each thought a thread of its own, which can be left behind. Call it from one lane only."""

    def __init__(self) -> None:
        self._hung: dict[str, Thread] = {}

    def answer(self, think: Think) -> Thought:
        """A thread cannot be stopped, so a level is not asked again while its last thought still hangs."""
        hung = Thought(think.token, None, "hung")
        if think.level in self._hung and self._hung[think.level].is_alive():
            return hung
        thoughts: SimpleQueue[Thought] = SimpleQueue()
        thread = Thread(target=lambda: thoughts.put(_think(think)), name="thought", daemon=True)
        thread.start()
        try:
            return thoughts.get(timeout=PATIENCE_SECONDS)
        except Empty:
            self._hung[think.level] = thread
            return hung


def _think(think: Think) -> Thought:
    try:
        line = str(make_ai(think.level, seed=think.seed).choose(think.view))
    except BaseException as error:  # even `sys.exit()` must not stop the table
        return Thought(think.token, None, "raised", type(error).__name__)
    try:
        return Thought(think.token, parse_step(line))  # read afresh, so that it can be nothing but a step
    except NotationError:
        return Thought(think.token, None)
