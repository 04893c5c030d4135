"""Reading text, TOML and tables as people really save them.

Wherever a function takes `source`, it is what an error calls the input, such as a file's name.
"""
