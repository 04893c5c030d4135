"""Stubs generated from proto/ by `make stubs`. Do not edit them."""
