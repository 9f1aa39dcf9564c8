"""How each game is shown. Its templates are in `templates/games/NAME/`."""

from games.presenters.faces.face import Face
from games.presenters.faces.hokm import HokmFace
from games.presenters.faces.pasur import PasurFace

FACES: dict[str, Face] = {face.name: face for face in (HokmFace(), PasurFace())}
