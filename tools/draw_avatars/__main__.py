from pathlib import Path

from tools.draw_avatars.gallery import draw_all, stylesheet

STATIC = Path(__file__).resolve().parents[2] / "static"


def main() -> None:
    (STATIC / "css" / "avatars.css").write_bytes(stylesheet().encode())
    for name, drawing in draw_all().items():
        (STATIC / "img" / "avatars" / f"{name}.svg").write_bytes(drawing.encode())


if __name__ == "__main__":
    main()
