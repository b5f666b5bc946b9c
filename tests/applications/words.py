"""Input for Jython."""
import collections
import json
import re
import threading
import zlib

TEXT = "the quick brown fox jumps over the lazy dog and the quick cat " * 50
counts = collections.Counter(re.findall(r"\w+", TEXT))
print(json.dumps(sorted(counts.items())))
print(zlib.decompress(zlib.compress(TEXT.encode())) == TEXT.encode())
powers = []
worker = threading.Thread(target=lambda: powers.extend(3 ** n for n in range(0, 200, 50)))
worker.start()
worker.join()
with open("powers.txt", "w") as output:
    output.write(repr(powers))
