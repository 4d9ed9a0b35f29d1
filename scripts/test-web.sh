#!/usr/bin/env bash
# Checks the page's scripts, and uses the page in headless Chromium. Arguments go to unittest: test-web.sh Play -k tour
# Needs scripts/build-web.sh and ./test.sh to have run.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/setup.sh browser
source scripts/web-tools.sh
tsc --project platform/web
eslint --max-warnings 0 platform/web
# Debian's own Python is the one that has Selenium.
/usr/bin/python3 -B tests/web/test_page.py "$@"
