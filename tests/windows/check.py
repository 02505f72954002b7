import sys

sys.path.insert(0, ".")
import run

run.install()
print("installed")
