"""Search in languages other than English."""

from playwright.sync_api import expect

from tests.books import plain_host, small_book
from witless_widgets.site.build import build
from witless_widgets.site.source.project import Project

SECTIONS = {
    "战斗规则": (
        "每个角色在回合开始时投掷骰子决定先攻顺序。孩子不能参加。",
        ["骰子", "先攻", "投掷骰子", "战斗"],
    ),
    "護衛の手順": ("戦闘ではダイスを振って命中を判定します。d10を使う。", ["ダイス", "命中", "護衛", "d10"]),
    "เกราะ": ("ผู้เล่นทอยลูกเต๋าเพื่อโจมตี", ["โจมตี"]),
    "Доспехи": ("Тяжёлые доспехи уменьшают урон от стрел.", ["урон"]),
    "Épées": ("L'épée légère inflige des dégâts réduits.", ["dégâts"]),
}


def test_a_word_is_found_and_marked_inside_text_with_or_without_spaces(visit, tmp_path):
    text = "# Rules\n" + "".join(f"\n## {title}\n\n{words}\n" for title, (words, _) in SECTIONS.items())
    with plain_host(build(Project.find(start=small_book(tmp_path, {"index": text})))) as url:
        page = visit(url).open("search")
        for title, (_, queries) in SECTIONS.items():
            for query in queries:
                page.get_by_role("searchbox").fill(query)
                expect(page.locator("#search-results a")).to_have_text([title])
                assert "".join(page.locator("#search-results mark").all_text_contents()) == query
        page.get_by_role("searchbox").fill("魔法")
        expect(page.locator("#search-said")).to_contain_text("Nothing in the book matches")
        visit.close_pages()
