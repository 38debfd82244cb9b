"""Rewrite the expected outputs and the figures' record, and list what needs a writer."""

from checker import drawings, page


def rewrite(path):
    """Returns a report of the findings that no rewrite can mend."""
    text = path.read_text("utf-8")
    findings = page.check(text, path)
    if repairs := [finding.repair for finding in findings if finding.repair]:
        for start, end, output in reversed(repairs):
            text = text[:start] + output + text[end:]
        path.write_text(text, "utf-8", newline="\n")
        findings = page.check(text, path)
    return page.report(text, path, findings)


def main():
    reports = list(filter(None, map(rewrite, page.sources())))
    drawings.save_record()
    print("Outputs and figures are rewritten. Review them with git diff.")
    if reports:
        print("Mend these by hand:", *reports, sep="\n")
    return bool(reports)
