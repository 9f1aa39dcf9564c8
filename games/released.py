"""Names that an earlier release offered, forwarded to where they live now.

docs/contributors/python.md says which names are public. The project imports no old one.
"""

import sys
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType

MOVED_MODULES = {
    "games.rules.hokm": "games.hokm.rules",
    "games.rules.pasur": "games.pasur.rules",
    "games.bots.hokm": "games.hokm.bots",
    "games.bots.pasur": "games.pasur.bots",
    "hokm_site.accounts": "accounts",
    "hokm_site.metrics": "common.metrics",
    "hokm_site.ratelimits": "common.ratelimits",
    "hokm_site.text": "common.text",
}


class _MovedModules(MetaPathFinder, Loader):
    """An old path gives the very module that the new one does, so its classes are the same."""

    def find_spec(self, name: str, *args: object, **kwargs: object) -> ModuleSpec | None:
        for old, new in MOVED_MODULES.items():
            if f"{name}.".startswith(f"{old}."):
                return ModuleSpec(name, self, loader_state=name.replace(old, new, 1))
        return None

    def exec_module(self, module: ModuleType) -> None:
        assert module.__spec__
        sys.modules[module.__name__] = import_module(module.__spec__.loader_state)


sys.meta_path.insert(0, _MovedModules())
