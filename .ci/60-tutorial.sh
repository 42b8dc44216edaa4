#!/bin/sh
# Follows the tutorial, and checks that its commands print what it shows.
exec scripts/check_tutorial.py
