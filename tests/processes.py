"""Looking at other processes, any of which may end in the middle of a question."""

from contextlib import suppress

import psutil


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def is_gone(process):
    return not is_alive(process)


def children_running(module, parent=None):
    """`parent` is a process id, by default our own."""

    def runs_it(child):
        with suppress(psutil.NoSuchProcess):
            return module in child.cmdline()
        return False

    return list(filter(runs_it, psutil.Process(parent).children()))


def assert_all_end(processes, within_s=20):
    assert list(filter(is_alive, psutil.wait_procs(processes, within_s)[1])) == []
