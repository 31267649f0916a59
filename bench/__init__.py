"""Measurements and screenshots, made against real servers on loopback. Not part of the tests."""
