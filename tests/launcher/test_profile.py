"""--profile, with its page in headless Chromium."""

import csv
import html
import json
import os
import re
import shutil
import subprocess
from pathlib import Path
from typing import Any

from fixture import TIMEOUT, LauncherCase, classes

MEASURE = "int Watched.measure(Watched$Sized)"
# As long as the name that it replaces in the class files. Only a method's name may not hold angle brackets.
HOSTILE = '<!--<b>"é,&'
assert len(HOSTILE.encode()) == len("Watched$Smal")


class ProfileCase(LauncherCase):
    def profile(self, action: str, name: str, *options: str, class_path: Path | None = None) -> str:
        self.lines(f"--profile={name}", *options, "-cp", class_path or classes(), "Watched", action)
        return (self.folder / name).read_text(encoding="utf-8")

    def hostile_classes(self) -> Path:
        for each in classes().glob("Watched*.class"):
            self.write(each.name.replace("Watched$Smal", HOSTILE),
                       each.read_bytes().replace(b"Watched$Smal", HOSTILE.encode()))
        return self.folder


class Data(ProfileCase):
    def sites(self, action: str, *options: str) -> list[Any]:
        return list(json.loads(self.profile(action, "out.json", *options))["sites"])

    def test_every_policy_counts_each_call(self) -> None:
        hits = {"inline_cache": 3207, "polymorphic_cache": 3207, "devirtualize": 2999, "itable": 0}
        for policy in self.policies("dispatch"):
            with self.subTest(policy):
                data = json.loads(self.profile("calls", "out.json", f"--dispatch={policy}"))
                [site] = [each for each in data["sites"] if each["caller"] == MEASURE]
                self.assertEqual((site["pc"], site["instruction"], site["calls"]), (1, "invokeinterface", 3210))
                self.assertEqual([tuple(each.values()) for each in site["receivers"]],
                                 [("Watched$Small", "int Watched$Small.size()", 3000),
                                  ("Watched$Large", "int Watched$Large.size()", 200),
                                  ("Watched$Larger", "int Watched$Large.size()", 10)])
                if policy in hits:
                    self.assertEqual(site["cache_hits"], hits[policy])
                if policy == "itable":
                    self.assertEqual(site["search_steps"], 3210)
                    self.assertGreater(data["memory"]["class_bytes"], 11 * 8 * data["memory"]["classes"])
                self.assertEqual(data["policy"], policy)
                self.assertEqual(data["totals"]["calls"], sum(each["calls"] for each in data["sites"]))

    def test_counts_calls_from_method_handles_and_reflection(self) -> None:
        [site] = [each for each in self.sites("indirectly") if each["resolved"] == "int Watched$Sized.size()"]
        self.assertEqual((site["caller"], [each["calls"] for each in site["receivers"]]), (None, [5, 3]))

    def test_keeps_unloaded_classes_apart(self) -> None:
        self.assertEqual(self.lines("--profile=out.json", "-cp", classes(), "Watched", "unloading"), ["null"] * 4)
        sites = json.loads((self.folder / "out.json").read_text())["sites"]
        self.assertEqual([each["calls"] for each in sites if "Temporary" in (each["caller"] or "")], [1] * 4)
        [shared] = [each for each in sites if each["resolved"].endswith("IntSupplier.getAsInt()")]
        self.assertEqual(len({each["class"] for each in shared["receivers"]}), 4)

    def test_csv_keeps_any_name(self) -> None:
        text = self.profile("calls", "out.csv", class_path=self.hostile_classes())
        [row] = [each for each in csv.DictReader(text.splitlines()) if each["caller"] == MEASURE]
        self.assertEqual((row["calls"], row["receivers"], row["receiver_calls"]),
                         ("3210", f"{HOSTILE}l;Watched$Large;Watched$Larger", "3000;200;10"))

    def test_goes_with_a_trace(self) -> None:
        [site] = [each for each in self.sites("calls", "--trace=Watched.measure") if each["caller"] == MEASURE]
        self.assertEqual(site["calls"], 3210)

    def test_refuses_before_the_run(self) -> None:
        program = ["-cp", str(classes()), "Probe", "echo", "ran"]
        self.assert_refused([".json, .csv or .html"], "--profile=out.txt", *program)
        self.assert_refused(["cannot write", "absent/out.csv"], "--profile", "absent/out.csv", *program)


class Page(ProfileCase):
    HELPERS = """
        const rows = () => [...document.querySelectorAll("tr.site")].map(row => [...row.cells].map(x => x.textContent));
        const sort = title => [...document.querySelectorAll("th button")].find(x => x.textContent === title).click();
        const filter = text => { byId("filter").value = text; byId("filter").dispatchEvent(new Event("input")); };
    """

    def evaluate(self, page: str, script: str) -> Any:
        """Loads the page, and returns what the function with this body returns."""
        browser = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
        if browser is None:
            self.skipTest("Chromium is not installed")
        path = self.write("driven.html", f"""{page}<script>{self.HELPERS}
            document.documentElement.textContent = JSON.stringify((() => {{ {script} }})());</script>""")
        flags = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
                 "--disable-component-update", "--disable-sync", f"--user-data-dir={self.folder / 'browser'}"]
        if os.geteuid() == 0:
            flags.append("--no-sandbox")
        result = subprocess.run([browser, *flags, "--dump-dom", path.as_uri()], capture_output=True, check=True,
                                encoding="utf-8", timeout=TIMEOUT)
        return json.loads(html.unescape(re.sub(r"<[^>]*>", "", result.stdout)))

    def test_sorts_filters_and_keeps_names_as_text(self) -> None:
        page = self.profile("calls", "out.html", class_path=self.hostile_classes())
        self.assertNotRegex(page, r"https?:|src=|href=")
        seen = self.evaluate(page, """
            const calls = () => rows().map(row => Number(row[3].replaceAll(",", "")));
            const seen = { busiest: calls(), bars: document.querySelectorAll(".bar div[style]").length };
            sort("Calls");
            seen.idlest = calls();
            filter("<init>");
            seen.constructors = rows().map(row => row[0]);
            filter("watched.measure");
            document.querySelector("tr.site").click();
            seen.receivers = document.querySelector("tr.receivers").textContent;
            seen.injected = document.querySelectorAll("table b, init").length;
            return seen;""")
        self.assertEqual(seen["busiest"], sorted(seen["busiest"], reverse=True))
        self.assertGreaterEqual(seen["busiest"][0], 3210)
        self.assertEqual((seen["idlest"][0], seen["bars"], seen["injected"]), (1, 18, 0))
        self.assertTrue(seen["constructors"] and all(".<init>(" in each for each in seen["constructors"]))
        self.assertIn(f"3,000 × {HOSTILE}l → int {HOSTILE}l.size()", seen["receivers"])

    def test_stays_quick_with_fifty_thousand_sites(self) -> None:
        before, text, after = re.split(r'(?s)(?<=type="application/json">)(.*?)(?=</script>)',
                                       self.profile("calls", "out.html"), maxsplit=1)
        data = json.loads(text)
        data["sites"] = (data["sites"] * 1000)[:50000]
        seen = self.evaluate(before + json.dumps(data).replace("<", "\\u003c") + after, """
            sort("Caller");
            byId("next").click();
            return [byId("range").textContent, document.querySelectorAll("*").length];""")
        self.assertEqual(seen[0], "101 to 200 of 50,000 sites")
        self.assertLess(seen[1], 2000)  # the time is the document's, so its size is a steadier measure than a clock
