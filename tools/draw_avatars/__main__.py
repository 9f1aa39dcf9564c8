from pathlib import Path

from tools.draw_avatars.gallery import draw_all

FOLDER = Path(__file__).resolve().parents[2] / "static" / "img" / "avatars"


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    for name, drawing in draw_all().items():
        (FOLDER / f"{name}.svg").write_bytes(drawing.encode())


if __name__ == "__main__":
    main()
