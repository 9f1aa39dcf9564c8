"""How each game is shown. Its templates are in `templates/games/NAME/`."""

from games.hokm.face import HokmFace
from games.pasur.face import PasurFace
from games.presenters.faces.face import Face

FACES: dict[str, Face] = {face.name: face for face in (HokmFace(), PasurFace())}
