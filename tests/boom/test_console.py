import re
from io import BytesIO

import pytest

from models import Game, QuestionSet
from runtime.database.transactions import connection
from runtime.question_bank.stored import questions_of
from scenarios.state import Role
from tests.boom.quizzes import add_set, questions, quiz_file
from tests.importing.files import delimited

HEADER = ["Question", "Answer 1", "Answer 2", "Right answer"]


@pytest.fixture
def console(site):
    return site.browser("boss")


def stored(set_id):
    with connection():
        return [{"text": row.text, "answers": row.answers} for row in questions_of(set_id)]


def newest_set():
    with connection():
        return QuestionSet.select().order_by(QuestionSet.id.desc()).get()


def line(index, text, answers, right, stored_id=""):
    fields = {"text": text, "right": right, "stored_id": stored_id} | {f"answers-{n}": a for n, a in enumerate(answers)}
    return {f"questions-{index}-{name}": value for name, value in fields.items()}


def preview(console, content, query=""):
    return console.post(f"/admin/boom/import/{query}", file=(BytesIO(content), "Вечер.csv"))


def confirm(console, page, query=""):
    token = re.search(r'name="token"[^>]* value="(\w+)"', page.text)[1]
    return console.post(f"/admin/boom/import/save{query}", token=token, title="Вечер")


def test_a_small_set_is_saved_private_and_says_what_it_lacks(console):
    fields = line(0, "<b>Why?</b>", ["a", "", "c"], 2) | line(1, "", [""], "")
    page = console.post("/admin/boom/sets/new/", fields, title="Mine", language="")
    assert "A game needs at least 30 questions, and the set has 1." in page.text
    assert "<b>Why?" not in page.text
    assert not newest_set().open_to_players
    answers = [{"text": "a", "correct": False}, {"text": "c", "correct": True}]
    assert stored(newest_set().id) == [{"text": "<b>Why?</b>", "answers": answers}]
    assert "Needs 29 more questions" in console.get("/admin/boom/sets/").text


def test_a_faulty_question_saves_nothing_and_keeps_what_was_typed(console):
    before = newest_set().id
    fields = line(0, "Good?", ["a", "b"], 0) | line(1, "Unmarked?", ["a", "b"], "") | line(2, "Odd?", ["a", "b"], 9)
    page = console.post("/admin/boom/sets/new/", fields, title="Mine", language="")
    assert (page.status_code, newest_set().id) == (400, before)
    assert page.text.count("Exactly one answer must be marked as right") == 2
    assert "Good?" in page.text


def test_saving_a_page_edits_removes_and_adds_only_there(site, console):
    mine, other = add_set(60), add_set()
    with connection():
        (first, second, *_), foreign = [row.id for row in questions_of(mine)], questions_of(other).get().id
    fields = line(0, "Edited?", ["a", "b"], 1, first) | line(5, "Added?", ["a", "b"], 0)
    page = console.post(
        f"/admin/boom/sets/edit/?id={mine}", fields, title="T", language="", shown=f"{first},{second},{foreign}"
    )
    assert [each["text"] for each in stored(mine)] == ["Edited?", *(f"Question {n}?" for n in range(3, 61)), "Added?"]
    assert stored(other) == questions()
    assert "Page 2 of 2" in page.text


@pytest.mark.storage
def test_search_finds_questions_in_any_letter_case(console):
    listing = console.get("/admin/boom/sets/?search=колобк").text
    assert (listing.count("Детские сказки"), "Спорт" in listing) == (1, False)
    link = re.search(r'href="(/admin/boom/sets/edit/[^"]+)"', listing)[1].replace("&amp;", "&")
    page = console.get(link).text
    assert ("Кто съел Колобка?" in page, "Золушка" in page) == (True, False)


def test_a_copy_is_the_same_but_private(site, console):
    original = add_set(open_to_players=True)
    console.post("/admin/boom/sets/copy/", id=original)
    copy = newest_set()
    assert (copy.title, copy.open_to_players, stored(copy.id)) == ("Tonight (copy)", False, questions())


@pytest.mark.parametrize("extension", ["xlsx", "json"])
def test_an_export_is_previewed_and_then_stored_once(site, console, extension):
    original = add_set()
    page = preview(console, console.get(f"/admin/boom/sets/export.{extension}?id={original}").data)
    assert "Save 30 questions" in page.text
    assert newest_set().id == original
    confirm(console, page)
    assert "already saved" in confirm(console, page).text
    assert (newest_set().id, newest_set().title, stored(original + 1)) == (original + 1, "Вечер", questions())


def test_a_bad_row_is_named_and_nothing_can_be_stored(console):
    rows = [HEADER, *([f"Row {n}?", "a", "b", 7 if n == 87 else 1] for n in range(2, 100))]
    page = preview(console, delimited(rows))
    assert (page.status_code, "row 87" in page.text, 'name="token"' in page.text) == (400, True, False)


def test_pasted_questions_join_a_set_without_repeating_its_own(site, console):
    target = add_set(1)
    text = "Question 1? {=yes 1 ~no 1 ~never 1}\n\nNew? {=a ~b}\n\nEssay {}"
    page = console.post(f"/admin/boom/import/?set={target}", text=text)
    assert "not added again: 1" in page.text
    assert "line 5" in page.text
    confirm(console, page, f"?set={target}")
    assert [each["text"] for each in stored(target)] == ["Question 1?", "New?"]


def test_a_quiz_is_scheduled_with_a_private_set_and_outlives_it(site, console):
    chosen = add_set()
    rules = {
        "question_set": chosen,
        "seats": 2,
        "clock_s": "1:30",
        "names": "",
        "target": 25,
        "prepare_s": 3,
        "penalty_s": 5,
        "eight": "off",
    }
    fields = {"title": "Final", "timezone": "UTC"} | {f"settings-{name}": value for name, value in rules.items()}
    assert "Ready." in console.post("/admin/boom/new/", fields).text
    with connection():
        game = Game.get().id
    page = console.post(f"/admin/boom/edit/?id={game}", fields | {"settings-seats": 3})
    assert "These settings need 33 questions, and the set has 30." in page.text
    console.post(f"/admin/boom/edit/?id={game}", fields)
    console.post(f"/admin/games/{game}/command", action="WAITING_ACTIVE")
    assert "Final" in site.browser("ann").get("/").text

    console.post("/admin/boom/sets/delete/", id=chosen)
    site.account("ann").send(game, "join")
    public = site.anonymous.view(site.organiser.set_status(game, "ACTIVE"))["public"]
    assert (public["phase"], public["players"][0]["clock_ms"]) == ("preparing", 90_000)


@pytest.mark.parametrize("role", [Role.PLAYER, Role.MODERATOR])
def test_only_organisers_see_questions(site, role):
    site.account("ann", role)
    browser = site.browser("ann")
    paths = ("sets/", "sets/edit/?id=1", "sets/export.json?id=1", "import/", "new/")
    assert {browser.get(f"/admin/boom/{path}").status_code for path in paths} == {403}


def test_the_table_form_offers_only_open_and_playable_sets(site):
    private, small = add_set(), add_set(29, open_to_players=True)
    browser = site.browser("ann")
    assert "Tonight" not in browser.get("/boom/new").text
    for chosen in (private, small):
        assert browser.post("/boom/new", question_set=chosen, device="own", seats=2, clock_s=60).status_code == 400


@pytest.mark.storage
def test_keeping_the_order_survives_import_copying_export_and_editing(site, console):
    confirm(console, preview(console, "Что?\nа) да\nб) нет\nв) Всё вышеперечисленное\nОтвет: в".encode()))
    console.post("/admin/boom/sets/copy/", id=newest_set().id)
    copy = newest_set().id

    def exported():
        return console.get(f"/admin/boom/sets/export.json?id={copy}").json[0]["keep_order"]

    assert exported() is True
    page = console.get(f"/admin/boom/sets/edit/?id={copy}").text
    assert re.search(r'<input[^>]*checked[^>]*name="questions-0-keep_order"', page)
    with connection():
        fields = line(0, "Что?", ["да", "нет", "Всё вышеперечисленное"], 2, questions_of(copy).get().id)
    console.post(f"/admin/boom/sets/edit/?id={copy}", fields, title="T", language="")
    assert exported() is False


def test_a_game_files_question_keeps_its_order_and_is_lettered(site):
    texts = ["red", "blue", "green", "pink", "grey", "Both A and B"]
    answers = [{"text": text, "correct": text == "red"} for text in texts]
    file = quiz_file(["Ann"]) | {"questions": [each | {"answers": answers, "keep_order": True} for each in questions()]}
    game = site.organiser.launch(file)
    question = site.organiser.view(game)["public"]["question"]
    assert (question["answers"], question["labels"]) == (texts, list("ABCDEF"))


def test_a_stale_page_of_questions_undoes_no_colleagues_edit(site, console):
    chosen = add_set(2)
    path = f"/admin/boom/sets/edit/?id={chosen}"
    with connection():
        ids = [row.id for row in questions_of(chosen)]

    def save(page, *texts):
        fields = {"form_version": re.search(r'name="form_version" value="([^"]+)"', page.text)[1]}
        for index, text in enumerate(texts):
            answers = [f"{word} {index + 1}" for word in ("yes", "no", "never")]
            fields |= line(index, text, answers, 0, ids[index])
        return console.post(path, fields, title="Tonight", language="", shown=",".join(map(str, ids)))

    opened = console.get(path)
    save(opened, "Hers?", "Question 2?")
    stale = save(opened, "Question 1?", "Mine?")
    assert [each["text"] for each in stored(chosen)] == ["Hers?", "Question 2?"]
    assert ("Hers?</textarea>" in stale.text, "Mine?</textarea>" in stale.text) == (True, True)
