#!/usr/bin/env python3
"""Prints how many tests passed and how many failed, from the JUnit file that is its argument."""

import sys
from xml.etree import ElementTree

if __name__ == "__main__":
    outcomes = [{child.tag for child in case} for case in ElementTree.parse(sys.argv[1]).iter("testcase")]
    ran = [tags for tags in outcomes if "skipped" not in tags]
    failed = sum(bool(tags & {"failure", "error"}) for tags in ran)
    print(len(ran) - failed, failed)
