"""What chapter 07's nine patients share: the suspects, the program's outline and the check."""

import textwrap

from helpers.exercises import symptoms
from helpers.exercises.definition import Answer, Exercise, Mistake, Unsolved, unindented
from helpers.exercises.watching import watch

# Each suspect, and the signs that it would leave.
SUSPECTS = {
    "dead from the start": "leave the hidden neurons silent before training has begun",
    "division by zero": "put NaN into the report",
    "inverted images": "give the two sets the same largest input, but means far apart",
    "labels out of step": "start normally, then let the training loss creep down as validation "
    "stays at chance",
    "leakage": "make validation look too good",
    "logits read as probabilities": "give a loss far above 2.3 at the start, on normal inputs",
    "overfitting": "let validation get far better than guessing, and only later fall behind",
    "rate too high": "start normally, then send the loss up and silence nearly every neuron",
    "rate too low": "leave the neurons awake, with both losses creeping down together",
    "scaled twice": "make one set's largest input tiny",
    "sorted data": "leave classes out of a set",
}
EXPECTS_PROBABILITIES = "keras.losses.SparseCategoricalCrossentropy()"
EXPECTS_LOGITS = "keras.losses.SparseCategoricalCrossentropy(from_logits=True)"


def program(
    name: str,
    cause: str,
    *,
    data: str,
    hidden: str = 'layers.Dense(64, activation="relu")',
    output: str = 'layers.Dense(10, activation="softmax")',
    optimiser: str = "Adam(learning_rate=0.003)",
    loss: str = EXPECTS_PROBABILITIES,
    sets: str = "(inputs, train_labels), (held_inputs, validation_labels)",
) -> str:
    """A patient's program as a learner pastes it, still faulty, with its cause named."""
    rest = f"""
        keras.utils.set_random_seed(seed)
        hidden = {hidden}
        output = {output}
        model = keras.Sequential([keras.Input(shape=(28, 28)), layers.Flatten(), hidden, output])
        optimiser = keras.optimizers.{optimiser}
        loss = {loss}
        model.compile(optimizer=optimiser, loss=loss)
        return examine(model, {sets})
    """
    body = textwrap.indent(f"{unindented(data)}\n\n{unindented(rest)}", "    ")
    return f'def {name}() -> dict:\n{body}\n\n\ncause = "{cause}"'


def blank(name: str, cause: str = "...", result: str = "...") -> str:
    return f"def {name}() -> dict:\n    return {result}\n\n\ncause = {cause}"


class Patient(Exercise):
    """A cure must remove its own fault and bring in no other, so every test is run on each."""

    extras = ("cause",)
    cause: str
    faulty: str
    lowest_accuracy = 0.75

    def check(self, answer: Answer, cause: object) -> None:
        self._judge_cause(cause)
        try:
            fits = watch(answer).fits
        except Unsolved:
            raise Unsolved(
                "That is the cause. Now paste the patient's lines into your function, in place "
                "of `return ...`, and mend them."
            ) from None
        if not fits or not isinstance(fits[-1].arguments["validation_data"], tuple | list):
            raise Mistake(
                "That is the cause, but your function trained no network with validation data. "
                "It should be the patient's program, mended, and end with `return examine(...)`."
            )
        fit = fits[-1]
        if (sizes := symptoms.dense_sizes(fit.model)) != [64, 10]:
            raise Mistake(
                f"That is another network: its Dense layers have {sizes} neurons, and the "
                "patient's have [64, 10]. Mend the patient's own program."
            )
        training, validation = symptoms.passages(fit)
        symptoms.inputs_are_sound(training, validation)
        symptoms.labels_are_sound(training, validation)
        self.check_split(training, validation)
        symptoms.loss_suits_outputs(fit, training)
        symptoms.neurons_are_awake(training)
        symptoms.loss_never_leaps(fit)
        accuracy = (validation.outputs.argmax(axis=1) == validation.labels).mean()
        if accuracy < self.lowest_accuracy:
            raise Mistake(
                f"The data and the model look sound, but validation accuracy is only "
                f"{accuracy:.0%}. Compare your learning rate, and your curves, with the healthy "
                "run's."
            )

    def check_split(self, training: symptoms.Passage, validation: symptoms.Passage) -> None:
        symptoms.sets_are_apart(training, validation)

    def _judge_cause(self, cause: object) -> None:
        if cause is ...:
            raise Unsolved(
                "Read the report, then replace the ... after `cause =` with one of the suspects, "
                "in quotes."
            )
        named = {suspect.lower(): suspect for suspect in SUSPECTS}.get(str(cause).strip().lower())
        if named is None:
            raise Mistake(f"Choose the cause from the suspects: {', '.join(SUSPECTS)}.")
        if named != self.cause:
            raise Mistake(f'"{named}" would {SUSPECTS[named]}. Look at the report again.')
