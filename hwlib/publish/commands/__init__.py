"""A module for each command of `hwlib`."""
