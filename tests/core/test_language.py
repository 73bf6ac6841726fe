import io

from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.support import Translations

from core.language import speaking, tr, trn


def polish():
    catalogue = Catalog(locale="pl")
    catalogue.add("The error is {error}.", "{error} to błąd.")
    catalogue.add(
        ("{count} set", "{count} sets"), ("{count} zbiór", "{count} zbiory", "{count} zbiorów")
    )
    compiled = io.BytesIO()
    write_mo(compiled, catalogue)
    return Translations(io.BytesIO(compiled.getvalue()))


def sets(count):
    return trn("{count} set", "{count} sets", count)


def test_a_language_has_its_own_word_order_and_plurals():
    with speaking(polish()):
        assert tr("The error is {error}.", error="0.1") == "0.1 to błąd."
        assert [sets(1), sets(3), sets(5)] == ["1 zbiór", "3 zbiory", "5 zbiorów"]
    assert [sets(1), sets(2000)] == ["1 set", "2,000 sets"]


def test_braces_in_a_users_text_stay_text():
    assert tr("No column {name}.", name="{error.__class__}") == "No column {error.__class__}."
