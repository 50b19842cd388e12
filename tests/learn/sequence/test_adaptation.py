from dataclasses import replace

import numpy as np
import polars as pl
import pytest

from nidsmap.errors import NidsmapError


def accuracy(model, rows, split):
    alarms = model.score(rows, split.test, split.block) >= model.threshold
    return np.mean(alarms == rows.label[split.test])


def few_labels(rows, split, count):
    drawn = [split.train[rows.label[split.train] == value][:count] for value in (0, 1)]
    return replace(split, train=np.sort(np.concatenate(drawn)), validation=split.validation[:0])


def scrambled(rows, where):
    def scramble(frame):
        return frame.with_columns(
            pl.when(pl.Series(where))
            .then(pl.lit("new") if kind == pl.String else pl.col(name) * -1e3)
            .otherwise(name)
            .alias(name)
            for name, kind in frame.schema.items()
        )

    label = np.where(where, 1 - rows.label, rows.label).astype(np.int8)
    return replace(rows, aligned=scramble(rows.aligned), own=scramble(rows.own), label=label)


def test_the_side_path_learns_what_alignment_dropped(source, adapted, target_rows, split):
    assert accuracy(source, target_rows, split) < 0.85
    assert accuracy(adapted, target_rows, split) == 1
    assert adapted.own_inputs == ("length", "subtype", "band")
    assert adapted.aligned_inputs == ("bytes", "duration", "protocol")


def test_updates_to_the_head_alone_can_reverse_it(adapt_small, source, source_rows, split):
    reversed_rows = replace(source_rows, label=1 - source_rows.label)
    model = adapt_small(source, reversed_rows, "paper", rate=0.02)
    assert model.own_inputs == ()
    assert accuracy(model, reversed_rows, split) > 0.97


@pytest.mark.parametrize("recipe", ["default", "paper"])
def test_only_adapter_weights_move(adapt_small, source, target_rows, saved, recipe):
    before = saved(source)
    model = adapt_small(source, target_rows, recipe)
    assert saved(model.source) == saved(source) == before
    assert all(weight.any() for weight in model.adapter.parameters())


def test_the_backbone_reads_each_window_once(adapt_small, source, target_rows, split):
    seen = []
    with source.network.backbone.register_forward_hook(lambda *call: seen.append(len(call[2]))):
        adapt_small(source, target_rows)
        assert sum(seen) == len(split.train) + len(split.validation)
        seen.clear()
        flood = replace(target_rows, aligned=target_rows.aligned[[0] * 1000])
        adapt_small(source, flood)
        assert sum(seen) == 1


@pytest.mark.parametrize("recipe", ["default", "paper"])
@pytest.mark.parametrize("labels", [None, 10])
def test_test_rows_change_no_weight_statistic_or_threshold(
    train_small, adapt_small, target_rows, split, saved, recipe, labels
):
    used = few_labels(target_rows, split, labels) if labels else split

    def files(rows):
        brief = {"epochs": 2, "epoch_steps": 3}
        source = train_small(rows, recipe, used, **brief)
        return saved(adapt_small(source, rows, recipe, used, **brief))

    original = files(target_rows)
    assert files(scrambled(target_rows, split.held_out)) == original
    assert files(scrambled(target_rows, np.arange(1000) == used.train[0])) != original


def test_few_labels_are_cross_validated(adapt_small, source, target_rows, split):
    model = adapt_small(source, target_rows, split=few_labels(target_rows, split, 20), epochs=6)
    assert all(record["validation_loss"] > 0 for record in model.curve)
    assert model.threshold != 0.5
    assert accuracy(model, target_rows, split) > 0.85


def test_one_label_a_class_still_gives_a_model(adapt_small, source, target_rows, split):
    tiny = few_labels(target_rows, split, 1)
    model = adapt_small(source, target_rows, split=tiny)
    alarms = model.score(target_rows, tiny.train, split.block) >= model.threshold
    assert np.array_equal(alarms, target_rows.label[tiny.train])
    assert (model.threshold, model.curve[-1]["validation_loss"]) == (0.5, None)


def test_a_target_that_shares_no_field_still_adapts(adapt_small, source, target_rows, split):
    apart = replace(target_rows, aligned=pl.DataFrame())
    assert accuracy(adapt_small(source, apart), apart, split) == 1


def test_scores_follow_the_index_whatever_else_is_scored(adapted, target_rows, split):
    everything = adapted.score(target_rows, np.arange(1000), split.block)
    index = np.array([700, 3, 3, 0])
    some = adapted.score(target_rows, index, split.block)
    np.testing.assert_allclose(some, everything[index], atol=1e-5)
    assert everything.dtype == np.float32
    assert adapted.score(target_rows, index[:0], split.block).shape == (0,)


def test_a_missing_own_column_is_refused_by_name(adapted, target_rows, split):
    rows = replace(target_rows, own=target_rows.own.drop("subtype"))
    with pytest.raises(NidsmapError, match="subtype"):
        adapted.score(rows, split.test, split.block)
