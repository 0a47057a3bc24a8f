"""Every page of the manual can be found, and every link in it leads somewhere."""

import re


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text(), flags=re.M | re.S)


def links(page):
    """Yield each link to a file of the project, as the file and the anchor in it."""
    for path, anchor in re.findall(r"\]\(([\w/.-]*)(?:#([\w-]+))?\)", prose(page)):
        yield (page.parent / path).resolve() if path else page, anchor


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    titles = [re.sub(r"\]\(.*?\)", "", heading).lower() for heading in headings]
    return {re.sub(r"[^\w -]", "", title).replace(" ", "-") for title in titles}


def test_every_link_leads_to_a_file_and_a_heading(source):
    broken = [
        f"{page.relative_to(source)}: {target.name}#{anchor}"
        for page in [*source.glob("*.md"), *source.glob("docs/**/*.md")]
        for target, anchor in links(page)
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]
    assert not broken, "\n".join(broken)


def test_the_index_lists_every_page(source):
    index = source / "docs" / "README.md"
    listed = {target for target, _ in links(index)}
    assert set(source.glob("docs/**/*.md")) - listed == {index}
