"""One line of the doctor's report."""

from typing import NamedTuple


class Finding(NamedTuple):
    """One thing that was checked, with its fault and the cure if it has one."""

    subject: str
    fault: str = ""
    cure: str = ""

    def __str__(self) -> str:
        if not self.fault:
            return f"ok     {self.subject}"
        return f"FAULT  {self.subject}: {self.fault}\n       Cure: {self.cure}"
