"""Every number by which twins are compared and edits are judged, each with its reason.

They are set by judgement, on the ports that docs/accuracy.md names as tuned on. Limits on size, and the numbers of
`pairing/`, stand beside the code that they bound.
"""

# The scale. A difference's weight says how surely it changes behaviour, from 0 to 1.

NOTICEABLE = 0.2  # a lighter difference is one of wording
LISTED = 0.4  # from here `compare` shows it, and a twin would need the step too
SHARP = 0.7  # no other way of writing explains one this heavy

# Differences within a step.

WORDING = 0.1  # another word, type or home for what is likely the same
NEARLY_SAME = 0.15  # strings that differ in their padding, or null against zero
RESTRUCTURED = 0.25  # another kind of expression, which may well compute the same
EXTRA_ARGUMENT = 0.3  # one language passes what the other has by default
EXTRA_MASK = 0.3  # one language needs a mask or a layout where the other has a type
EXTRA_TEXT = 0.35  # a piece of a string, which is often only a message
OTHER_FORMULA = 0.35  # another operator on other operands
TEXT_EDITED = 0.4  # one side trims a string, or changes its case
LITERAL_FOR_VALUE = 0.45  # a number or null where the other side computes something
ONLY_ONE_RETURNS = 0.45  # the result of a call, which callers may not use
OTHER_MEANING = 0.5  # two things that the tables know, and that they know to differ
OTHER_STRING = 0.6
EXTRA_ITEM = 0.6  # of a table
OTHER_IDENTITY = 0.6  # one side asks for the same object, and the other for an equal one
SHARED_OBJECT = 0.6  # one side changes a copy, and the other the original
EXTRA_OPERAND = 0.7
NUMBER_CHANGED = 0.7  # by `abs`, `min`, rounding and the like, on one side only
OTHER_RELATION = 0.75
EXTRA_OPERATOR = 0.8
SLIP = 0.9  # another number, operator, grouping or order, with all else alike
OTHER_BOUND = 0.95  # `<` for `<=`, the commonest slip of all

# Two variables, by how many of them stand for something else on the other side.
OTHER_VARIABLE = (0, 0.25, 0.75)
OTHER_COUNTER = 0.35  # one that a loop or a helper implies is easily paired amiss
# Two names, by how many of them the other side's file uses as well.
OTHER_NAME = (0.1, 0.25, 0.6)

# Traps.

TRAP = 0.65  # the code shows that the input can occur
TRAP_ON_ODD_INPUT = 0.19  # it isn't listed and ranks last, but an edit that makes one is drift

# Factors on a difference, for where it stands.

IN_MESSAGE = 0.2  # of an error
IN_UNKNOWN = 0.3  # within syntax that isn't understood, or the list of errors that a handler takes
FIRST_ROUND_UNROLLED = 0.3  # a count from 1, right after the first item was taken
UNDER_OTHER_NAME = 0.4  # the arguments of what may be another callee, or a wrapper around something else
HALF = 0.5  # a receiver of another kind, a container of another size, a step that a later one overrides
OTHER_ARITY = 0.7
IN_TEXT = 0.8
CROWDED = (1, 1, 0.8, 0.5)  # by the differences in its step: many show that the step is written another way

# Matched steps that run under different conditions, or in another order.

REVERSED_TEST = 0.85
OTHER_CONDITION = 0.55
WIDER_CONDITION = 0.45  # one runs whenever the other does, as under a check that may be idle
UNSURE_CONDITION = 0.35  # tests that one side lacks have a say
OTHER_SEQUENCE = 0.5
UNSURE_SEQUENCE = 0.2  # the steps differ in themselves, or handle errors

# A step that one side lacks.

INCIDENTAL = 0.15  # asserts, handlers, and calls into the language's own library
TYPE_CHECK = 0.25  # a test for null or for a class, which one language needs
TEMPORARY = 0.3  # also a loop's counter, and a default
FRESH_START = 0.35  # a variable or a field gets a first value, or the step is a helper's
BREAK = 0.4
LOCAL_EFFECT = 0.45  # an assignment to a variable, a `return` or a `yield`; and a test by itself
EFFECT = 0.55  # a call, a `throw`, or an assignment to a field
TEST = 0.6
OUTWARD = 1.2  # a factor for an effect that reaches beyond the function's own variables

# Matching steps. Likeness is the share of tokens that two steps have in common.

LEAST_LIKENESS = 0.2
LEAST_SCORE = 0.62  # likeness and the points below must reach it
ALIKE = 0.45  # from here, one expression is taken for a version of the other
HALF_ALIKE = 0.5  # and one argument for another, where their numbers differ
SPELLED_OUT = 0.9  # a factor on the likeness with each temporary's value in its place
OTHER_KIND = 0.7  # and on that of an assignment and a call
NEAR = 0.06  # points for standing at the same place; they fall off with the distance
SAME_DEPTH = 0.03  # of loops
MATCHED_NEIGHBOUR = 0.1
MATCHED_TEST = 0.14  # that both depend on
IDENTICAL = 0.3
HEMMED_IN = 0.15  # between matches, little else can be meant
BREAKS_LOOK_ALIKE = 0.5  # is taken off, so that only their setting matches them
SAME_KEY = 1.5  # meetings that two variables or names count as for being spelled alike

# Twins as wholes. Agreement is the share of their steps that match, less for those that are worded differently.

REWRITTEN = 0.35  # below it, the twins are no translation of each other
FAR = 0.5  # below this, a late port seldom looks like its original
CLOSE = 0.6  # from here, a step without a match is one that the other side lacks
SAME_LOGIC = 0.9  # from here, new twins need no review
REFUSAL = 0.85  # the least trust in a `throw` that the twin lacks, when it has none at all
PER_DIFFERENCE = 0.03  # each further one lowers suspicion: one slip is news, and twenty are a rewrite
WEIGHT_POWER = 1.5  # suspicion grows faster than the weight
TRUST_POWER = (2, 1.5)  # and falls faster than the agreement, less so for a plain slip
OF_REWRITE = 0.05  # the suspicion of twins that are too different to compare
OF_FAULT = 0.8  # and of those with code that can't run
SUSPECT = 0.3  # the suspicion at which new twins are drift

# Following a member that was renamed and edited at once.

SAME_MEMBER = 0.9  # the share of its tokens, or the aligner's confidence

# Following a file that was renamed, by the share of its members that another has.

SAME_FILE = 0.75  # with the same code
SAME_FILE_BY_NAME = 0.5  # with the same names too
