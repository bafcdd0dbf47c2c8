"""What Python's builtins and standard modules mean. A test holds the rows against CPython."""

import re
import sys

from clonelint.models.code.library import Library
from clonelint.models.code.types import TEXT, Type

_BYTE = Type("integer", "int", 8, is_signed=False)
_TYPES = {
    "int": Type("integer", "int"),
    "float": Type("fraction", "float"),
    "bool": Type("boolean", "bool"),
    "int8": Type("integer", "int", 8),
    "int16": Type("integer", "int", 16),
    "int32": Type("integer", "int", 32),
    "int64": Type("integer", "int", 64),
    "uint32": Type("integer", "int", 32, is_signed=False),
    "str": TEXT._replace(name="str", arguments=(TEXT._replace(name="str"),)),
    "io.StringIO": TEXT._replace(name="io.StringIO"),
    "bytes": Type("list", "bytes", arguments=(_BYTE,)),
    "bytearray": Type("list", "list", arguments=(_BYTE,)),
    **dict.fromkeys(("list", "tuple", "typing.List", "typing.Sequence", "typing.Tuple"), Type("list", "list")),
    **dict.fromkeys(("collections.deque", "typing.Deque"), Type("list", "collections.deque")),
    **dict.fromkeys(("set", "frozenset", "typing.Set", "typing.FrozenSet"), Type("set", "set")),
    **dict.fromkeys(
        ("dict", "typing.Dict", "typing.Mapping", "collections.OrderedDict", "collections.defaultdict"),
        Type("map", "dict"),
    ),
}

_TABLE = """
[builtins]
len(list) int = length(a)
len(str) int = length(a)
bool(E) bool = truth(a)
str unicode(E) str = text(a)
int(str) int = parse_integer(a)
int(E) int = truncate(a)
int(str, int) int = parse_integer(a, b)
float(E) float = to_fraction(a)
ord(str) int = code_point(a)
chr unichr(int) str = character(a)
abs(float) number = abs(a)
min(...) number = min(*rest)
max(...) number = max(*rest)
round(float) int = round_half_even(a)
round(float, int) float = round_to(a, b)
pow(float, float) number = a ** b
pow(int, int, int) int = power_mod(a, b, c)
hash(E) int = hash(a)
list tuple bytearray() list = list_of()
list tuple(E) list[A] = copy(a)
set frozenset() set = set_of()
set frozenset(E) set[A] = to_set(a)
dict() dict = map_of()
dict(dict) dict = copy(a)
iter(list) list[A] = elements(a)
range xrange(...) list[int] = range(*rest)
enumerate(E) list = enumerate(a)
zip(...) list = zip(*rest)
reversed(E) list[A] = reversed(a)
sorted(E) list[A] = sorted(a)
sorted(list, reverse=bool) list[A] = sorted(a, b)
sorted(list, key=Function) list[A] = sorted_by(a, b)
sorted(list, key=Function, reverse=bool) list[A] = sorted_by(a, b, c)
map(Function, list) list = mapped(b, a)
filter(Predicate, list) list = filtered(b, a)
sum(list) A = sum(a)
any(list) bool = any(a)
all(list) bool = all(a)
next(Iterator, E) A = first(a, b)
print(...) None = print(*rest)
[math]
pi float = 3.141592653589793
e float = 2.718281828459045
inf float = 1e999
fabs(float) float = abs(a)
floor(float) int = floor(a)
ceil(float) int = ceil(a)
trunc(float) int = truncate(a)
fmod(float, float) float = remainder(a, b)
pow(float, float) float = a ** b
gcd(int, int) int = gcd(a, b)
sqrt(float) float = sqrt(a)
isqrt(int) int = floor(sqrt(a))
exp(float) float = exp(a)
log(float) float = log(a)
log(float, float) float = log(a) / log(b)
log2(float) float = log(a) / log(2)
log10(float) float = log10(a)
sin(float) float = sin(a)
cos(float) float = cos(a)
tan(float) float = tan(a)
asin(float) float = asin(a)
acos(float) float = acos(a)
atan(float) float = atan(a)
atan2(float, float) float = atan2(a, b)
hypot(float, float) float = hypot(a, b)
radians(float) float = radians(a)
degrees(float) float = degrees(a)
[random]
random() float = random()
randrange(int) int = random_below(0, a)
randrange(int, int) int = random_below(a, b)
randint(int, int) int = random_below(a, b + 1)
[ctypes]
c_int8 c_byte(int) int8 = wrap(a)
c_int16 c_short(int) int16 = wrap(a)
c_int32 c_int(int) int32 = wrap(a)
c_int64 c_longlong(int) int64 = wrap(a)
c_uint32 c_uint(int) uint32 = wrap(a)
[int]
bit_length() int = bit_length(self)
bit_count() int = bit_count(self)

[str]
lower casefold() str = lower(self)
upper() str = upper(self)
strip() str = strip(self)
strip(str) str = strip(self, a)
lstrip() str = strip_start(self)
lstrip(str) str = strip_start(self, a)
rstrip() str = strip_end(self)
rstrip(str) str = strip_end(self, a)
startswith(E) bool = starts_with(self, a)
endswith(E) bool = ends_with(self, a)
isdigit() bool = is_digit(self)
isalpha() bool = is_letter(self)
isalnum() bool = is_letter_or_digit(self)
isspace() bool = is_space(self)
islower() bool = is_lower(self)
isupper() bool = is_upper(self)
find(str) int = find(self, a)
find(str, int) int = find(self, a, b)
rfind(str) int = find_last(self, a)
index(str) int = index_of(self, a)
index(str, int) int = index_of(self, a, b)
count(str) int = count(self, a)
replace(str, str) str = replace(self, a, b)
split() list[str] = split(self)
split(str) list[str] = split(self, a)
split(str, int) list[str] = split_cuts(self, a, b)
join(E) str = join(self, a)
encode() bytes = encode(self)
encode(Charset) bytes = encode(self)
[io]
StringIO() io.StringIO = ""
[io.StringIO]
getvalue() str = text(self)
[re]
compile(str) re.Pattern = pattern(a)
fullmatch(str, str) re.Match = match_whole(matcher(a, b))
match(str, str) re.Match = match_start(matcher(a, b))
search(str, str) re.Match = match_anywhere(matcher(a, b))
sub(str, str, str) str = replace_pattern(c, a, b)
[re.Pattern]
fullmatch(str) re.Match = match_whole(matcher(self, a))
search(str) re.Match = match_anywhere(matcher(self, a))
match(str) re.Match = match_start(matcher(self, a))

[list]
append(E) None = add(self, a)
extend(list) None = add_all(self, a)
insert(int, E) None = insert(self, a, b)
pop() E = remove_last(self)
pop(int) E = remove_at(self, a)
__delitem__(int) None = remove_at(self, a)
remove(E) None = remove_value(self, a)
index(E) int = index_of(self, a)
count(E) int = count(self, a)
clear() None = clear(self)
copy() self = copy(self)
sort() None = sort(self)
sort(reverse=bool) None = sort(self, a)
sort(key=Function) None = sort_by(self, a)
sort(key=Function, reverse=bool) None = sort_by(self, a, b)
reverse() None = reverse(self)
[collections]
deque() collections.deque = list_of()
deque(list) collections.deque[A] = copy(a)
OrderedDict() dict = map_of()
defaultdict(Supplier) dict = map_of()
[collections.deque < list]
appendleft(E) None = add_first(self, a)
popleft() E = remove_first(self)
[heapq]
heappush(list, E) None = heap_push(a, b)
heappop(list) A = heap_pop(a)
[copy]
copy(list) E = copy(a)
deepcopy(list) E = deep_copy(a)
[set]
add(E) None = add(self, a)
update(list) None = add_all(self, a)
remove discard(E) None = remove_value(self, a)
clear() None = clear(self)
copy() self = copy(self)
[dict]
get(K) E = lookup(self, a, None)
get(K, E) E = lookup(self, a, b)
pop(K) E = remove_at(self, a)
__delitem__(K) None = remove_at(self, a)
update(dict) None = add_all(self, a)
clear() None = clear(self)
copy() self = copy(self)
keys iterkeys() list[K] = keys(self)
values itervalues() list[E] = values(self)
items iteritems() list = items(self)

[sys]
maxsize int = 9223372036854775807
stdout stderr Console = print()
[Console]
write(str) None = print(a)
flush() None = print()
[pprint]
pprint(...) None = print(*rest)
[traceback]
print_exc() None = print()
[warnings]
warn(...) None = print(*rest)
"""

_IDLE_DECORATORS = frozenset(
    {
        *("property", "setter", "getter", "deleter", "cached_property", "cache", "lru_cache", "wraps", "deprecated"),
        *("abstractmethod", "abstractproperty", "total_ordering", "unique", "skip", "skipIf", "skipUnless"),
    }
)


def _standard_name(dotted: str) -> str | None:
    dotted = re.sub(r"^(six\.moves|(future|past)\.builtins)", "builtins", dotted)
    is_standard = dotted.partition(".")[0] in sys.stdlib_module_names
    return dotted.removeprefix("builtins.") if is_standard else None


def _is_special(name: str) -> bool:
    return name.startswith("__") and name.endswith("__")


def _lacks(kind: Type, name: str) -> bool:
    """Only for text: the table's other types stand for several classes. Python 2 could decode it."""
    return kind.name == "str" and not hasattr(str, name) and name != "decode"


LIBRARY = Library(
    _TABLE,
    _TYPES,
    _standard_name,
    enforces_types=False,
    is_special=_is_special,
    lacks=_lacks,
    prelude="builtins",
    idle_decorators=_IDLE_DECORATORS,
    ordinals=frozenset({"auto"}),
)
