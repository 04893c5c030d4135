"""Reading what `pip freeze` writes, which lists much that only its own machine has."""

import re

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

# Arena is always there. On the package index, the names that it is imported by are not ours.
ARENA_ITSELF = re.compile(
    r"arena([-_.](tournament|sdk))?(?![\w.-])|-e .*#egg=arena[-_]tournament$", re.IGNORECASE
)
_OF_THE_SYSTEM = re.compile(
    r"pkg-resources|(python3?-)?(apt|debian)|(ubuntu|apport)(-.*)?|language-selector"
    r"|update-(manager|notifier)"
    r"|command-not-found|cloud-init|dbus-python|pygobject|pycups|cupshelpers|brlapi|louis"
    r"|systemd-python|ufw|distro-info|unattended-upgrades|netifaces|sos|xkit"
    r"|(ana)?conda(-.*)?|libmambapy|menuinst|navigator-updater|mkl-(fft|random|service)|pycosat"
    r"|brotlipy|ruamel-yaml-conda"
)
_ONLY_ON = {
    "win32": re.compile(r"pywin32|pypiwin32|pywinpty|windows-curses|wmi|twisted-iocpsupport"),
    "darwin": re.compile(r"appnope|appscript|applaunchservices|pyobjc(-.*)?"),
}
_CONDAS_BUILD = re.compile(r"file://.*(_\d{10,}/work(/|$)|conda-bld|feedstock_root|/croot/)")
_LOCAL_VERSION = re.compile(r"(==[^+,;\s]+)\+[\w.]+")


def as_installable(requirement: Requirement) -> Requirement | None:
    """None for a package that comes with Ubuntu or conda, and that no index has as a wheel."""
    name = canonicalize_name(requirement.name)
    if _OF_THE_SYSTEM.fullmatch(name):
        return None
    is_condas = requirement.url and _CONDAS_BUILD.match(requirement.url)
    text = requirement.name if is_condas else _LOCAL_VERSION.sub(r"\1", str(requirement))
    for platform, names in _ONLY_ON.items():
        if names.fullmatch(name) and ";" not in text:
            text += f' ; sys_platform == "{platform}"'
    return Requirement(text)
