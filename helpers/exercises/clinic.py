"""The exercises of chapter 07: name each broken run's cause, then cure it."""

import math
from functools import partial

from helpers.exercises.checker import JUDGES, Answer, Mistake, Unsolved, call

# Each suspect, and the symptom that it would cause.
SUSPECTS = {
    "dead ReLUs": "leave the hidden units silent from the very start",
    "division by zero": "make the loss NaN",
    "inverted images": "spoil only validation, with inputs that are mostly bright",
    "labels out of step": "start normally, but leave nothing to learn",
    "leakage": "make validation look too good",
    "logits read as probabilities": "give a high loss before any training",
    "rate too high": "start from a normal loss and then send it up",
    "scaled twice": "spoil only validation, with inputs that are all tiny",
    "sorted data": "leave some classes out of training altogether",
}

# Each case's cause, and what to say while it is not cured.
CASES = {
    "case_1": ("division by zero", "Some pixels never vary, so their standard deviation is 0."),
    "case_2": ("rate too high", "Adam's usual rate is 0.001."),
    "case_3": ("dead ReLUs", "Every hidden sum starts far below zero. What puts it there?"),
    "case_4": ("labels out of step", "Images and labels must be shuffled by the same order."),
    "case_5": ("logits read as probabilities", "Either add softmax or tell the loss, not both."),
    "case_6": ("scaled twice", "`validation_inputs` already runs from 0 to 1."),
    "case_7": ("inverted images", "Turn the scans back: ink must be bright, and paper 0."),
    "case_8": ("sorted data", "Shuffle the rows before you cut off the tail."),
    "case_9": ("leakage", "Split first, and only then make copies of the training images."),
}
CURED_ACCURACY = 0.7
_MEASURES = {"final loss", "validation accuracy", "validation rows seen in training"}


def judge_case(name: str, answer: Answer, cause: object = ...) -> None:
    real_cause, advice = CASES[name]
    if cause is ...:
        raise Unsolved
    named = {suspect.lower(): suspect for suspect in SUSPECTS}.get(str(cause).strip().lower())
    if named is None:
        raise Mistake(f"Choose the cause from the list of suspects: {', '.join(SUSPECTS)}.")
    if named != real_cause:
        raise Mistake(f"Not {named}: that would {SUSPECTS[named]}. Look at the report again.")
    try:
        report = call(answer)
    except Unsolved:
        raise Mistake(
            "That is the cause. Now copy the case into your function and mend it."
        ) from None
    if not isinstance(report, dict) or not report.keys() >= _MEASURES:
        raise Mistake("That is the cause. End your function with `return examine(...)`.")
    if report["validation rows seen in training"] > 0:
        advice = advice if real_cause == "leakage" else "Keep the two sets apart."
        raise Mistake(f"Right cause, but validation images are in the training set. {advice}")
    if not math.isfinite(report["final loss"]):
        raise Mistake(f"Right cause, but the loss is still NaN. {advice}")
    if not (accuracy := report["validation accuracy"]) >= CURED_ACCURACY:
        raise Mistake(f"Right cause, but validation accuracy is only {accuracy:.0%}. {advice}")


JUDGES.update({name: partial(judge_case, name) for name in CASES})
