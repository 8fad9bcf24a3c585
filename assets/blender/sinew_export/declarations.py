"""What the rig may hold, from the table that `sinew addon` writes."""

import json
from dataclasses import dataclass, field
from pathlib import Path


@dataclass
class Field:
    name: str
    kind: str
    default: float
    default_text: str
    min: float
    max: float
    choices: list[str] = field(default_factory=list)


class Declarations:
    def __init__(self) -> None:
        table = json.loads(Path(__file__).with_name("declarations.json").read_text(encoding="utf-8"))
        self.program: str = table["program"]
        self.version: int = table["version"]
        self.bone = [Field(**f) for f in table["bone"]]
        self.constraints = {kind: [Field(**f) for f in fields] for kind, fields in table["constraints"].items()}
