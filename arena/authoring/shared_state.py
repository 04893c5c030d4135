"""What to tell the author of a bot that fails among other matches, and not in a match alone."""


def shared_state_advice(is_python: bool) -> str:
    if not is_python:
        return (
            "The usual cause is state that one match shares with others in its process. Keep it by "
            "match, or send tables = 1 in the hello and reset it as each match starts."
        )
    return (
        "The usual cause is a match's state in globals or class attributes, which all the matches "
        "in a process share. Keep it on self, or set max_tables = 1 in the class and reset it in "
        "start()."
    )
