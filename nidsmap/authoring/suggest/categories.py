"""Recognise a category by its values, and list their spellings."""

import re
from collections import Counter
from collections.abc import Sequence

from nidsmap.authoring.suggest.sample import Sample
from nidsmap.authoring.suggest.suggestion import UNSURE, Guess, Guesses
from nidsmap.authoring.suggest.words import Name, lexicon
from nidsmap.mapping.model import Concept, Vocabulary


def check_categories(
    names: Sequence[Name], guesses: Guesses, sample: Sample, vocabulary: Vocabulary
) -> None:
    categories = [concept for concept in vocabulary.concepts.values() if concept.values]
    for name in names:
        some = guesses[name.text]
        guessed = {guess.concept: guess for guess in some}
        unnamed = name.text in sample.texts and not name.has("label")
        wanted = [concept for concept in categories if unnamed or concept.name in guessed]
        if not wanted or not (spellings := sample.spellings(name.text)):
            continue
        for concept in wanted:
            guess = guessed.get(concept.name)
            values = _spell(concept, spellings, guess)
            known = [text for texts in values.values() for text in texts]
            share = sum(spellings[text] for text in known) / spellings.total()
            reason = f"holds {', '.join(known[:3])}"
            if guess is None:
                if share > 0.8 and sum(text[0].isalpha() for text in known) > 1:
                    some.append(
                        Guess(
                            concept.name, 0.5 + share / 5, [reason], unit_known=True, values=values
                        )
                    )
                continue
            guess.values = {**guess.values, **values}
            if guess.inherited and known:
                continue
            if (sample.present(name.text) % 1).any():
                guess.doubt("holds fractions", 0.6 if share > 0.95 else 0.3)
            elif share > 0.5 and (len(known) > 1 or guess.score > UNSURE):
                guess.support(reason)
            elif known:
                guess.doubt("few of its values are the concept's", 0.6 if share > 0.1 else 0.46)
            else:
                guess.doubt("none of its values is the concept's", 0.5 * (guess.score > UNSURE))


def _spell(
    concept: Concept, spellings: Counter[str], guess: Guess | None
) -> dict[str, tuple[str, ...]]:
    def key(text: str) -> str:
        return re.sub(r"[-_ ]", "", text).lower()

    others = lexicon()["values"].get(concept.name, {})
    meanings = {
        key(text): value
        for value in concept.values
        for text in (
            value,
            *others.get(value, "").split(),
            *(guess.values.get(value, ()) if guess else ()),
        )
    }
    found: dict[str, tuple[str, ...]] = {}
    seen = set()
    for text, _ in spellings.most_common():
        if (value := meanings.get(key(text))) and text.lower() not in seen:
            seen.add(text.lower())
            found[value] = (*found.get(value, ()), text)
    return found
