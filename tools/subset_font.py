"""Cut Vazirmatn down to what Persian needs: `python -m tools.subset_font PACKAGE`.

PACKAGE is the makers' own archive, which `npm pack vazirmatn@33.0.3` fetches. Latin letters are
left to the device's font, and the weights to those that the stylesheets ask for.
"""

import argparse
import io
import tarfile
from pathlib import Path

from fontTools.subset import Options, Subsetter
from fontTools.ttLib import TTFont
from fontTools.varLib.instancer import instantiateVariableFont

FONTS = Path(__file__).resolve().parent.parent / "static" / "fonts"
WEIGHTS = (400, 700)
CHARACTERS = (
    "ءآأؤإئابپتثجچحخدذرزژسشصضطظعغفقکگلمنوهیۀة"
    # An Arabic keyboard's letters and digits turn up in names.
    "يىك٠١٢٣٤٥٦٧٨٩"
    "۰۱۲۳۴۵۶۷۸۹٫٬٪،؛؟ـ«»"
    # The vowel signs, and the hamza of the ezafe.
    "\u064b\u064e\u064f\u0650\u0651\u0652\u0654\u0670"
    " \u00a0\u200c\u200d\u200e\u200f!().:/-–…"
)


def subset(font: TTFont) -> TTFont:
    cutter = Subsetter(Options(hinting=False, name_IDs=[0, 1, 2, 5, 13, 14]))
    cutter.populate(text=CHARACTERS)
    cutter.subset(font)
    return instantiateVariableFont(font, {"wght": WEIGHTS})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("package", type=Path)
    with tarfile.open(parser.parse_args().package) as package:
        whole = package.extractfile("package/fonts/variable/Vazirmatn[wght].ttf").read()
        licence = package.extractfile("package/OFL.txt").read()
    font = subset(TTFont(io.BytesIO(whole), recalcTimestamp=False))
    font.flavor = "woff2"
    FONTS.mkdir(exist_ok=True)
    font.save(FONTS / "vazirmatn.woff2")
    (FONTS / "OFL.txt").write_bytes(licence)


if __name__ == "__main__":
    main()
