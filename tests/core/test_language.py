import copy
import pickle

from babel.messages import Catalog

from components.framework.languages import fits, language_of
from components.framework.passages import translated_toml
from core.language import N_, per_language, speaking, tr, trn
from core.wording import listed, sentences


def polish():
    catalogue = Catalog(locale="pl")
    catalogue.add("The error is {error}.", "{error} to błąd.")
    catalogue.add("Tree", "Drzewo|drzewa")
    catalogue.add("Unsure", "Niepewny", flags=["fuzzy"])
    catalogue.add("No column {name}.", "Brak kolumny {nazwa}.")
    catalogue.add("{first} and {last}", "{first} i {last}")
    catalogue.add(
        ("{count} set", "{count} sets"), ("{count} zbiór", "{count} zbiory", "{count} zbiorów")
    )
    return language_of("pl", catalogue)


def sets(count):
    return trn("{count} set", "{count} sets", count)


def test_a_language_has_its_own_word_order_and_plurals():
    with speaking(polish()):
        assert tr("The error is {error}.", error="0.1") == "0.1 to błąd."
        assert [sets(1), sets(3), sets(5)] == ["1 zbiór", "3 zbiory", "5 zbiorów"]
    assert [sets(1), sets(2000)] == ["1 set", "2,000 sets"]


def test_a_translation_that_is_unsure_or_has_other_blanks_stays_in_english():
    with speaking(polish()):
        assert [tr("Unsure"), tr("No column {name}.", name="x")] == ["Unsure", "No column x."]


def test_a_constant_is_english_to_logic_and_translated_where_it_is_written():
    tree = N_("Tree")
    said = pickle.loads(pickle.dumps(copy.deepcopy(N_("The error is {error}.", error=tree))))
    with speaking(polish()):
        assert (tree, said) == ("Tree", "The error is Tree.")
        assert {str(said), tr(said), f"{said}", sentences(said)} == {"Drzewo to błąd."}
        assert listed([tree, "Tree"]) == "Drzewo i Tree"  # the second is a user's own word


def test_only_the_glossary_gets_all_of_a_terms_spellings():
    with speaking(polish()):
        assert translated_toml({"Tree": "Tree"}, "glossary") == {"Drzewo|drzewa": "Drzewo"}


def test_what_holds_words_is_kept_for_each_language():
    names = per_language(lambda: [tr("Tree")])
    with speaking(polish()):
        assert names() == ["Drzewo"]
        assert names() is names()
    assert names() == ["Tree"]


def test_a_translation_keeps_blanks_keys_and_formulas():
    english = [r"At {k}, $x^2 + \text{noise}$ is {{test-error}}."]
    assert fits(english, [r"{{test-error}} es $x^2+\text{ruido}$ con {k}."])
    for part, other in {"{k}": "{k.real}", "x^2": "x^3", "test-": "", ".": "}"}.items():
        assert not fits(english, [english[0].replace(part, other)])
    assert fits(["One step", "{count} steps"], ["{count} 步"])
    assert not fits(["One step", "{count} steps"], ["Un paso", "Pasos"])


def test_chinese_sentences_are_joined_without_spaces():
    assert sentences("误差很小。", "", "K = 5。", "Yes.", "No.") == "误差很小。K = 5。Yes. No."


def test_braces_in_a_users_text_stay_text():
    assert tr("No column {name}.", name="{error.__class__}") == "No column {error.__class__}."
