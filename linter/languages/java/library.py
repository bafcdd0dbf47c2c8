"""What the JDK's classes mean. A test holds the rows against a real JVM."""

from clonelint.models.code.library import Library
from clonelint.models.code.types import TEXT, Type

_CHAR = Type("character", "char", 16, is_signed=False)
_PRIMITIVES = {
    "Byte": Type("integer", "byte", 8),
    "Short": Type("integer", "short", 16),
    "Integer": Type("integer", "int", 32),
    "Long": Type("integer", "long", 64),
    "Character": _CHAR,
    "Float": Type("fraction", "float", 32),
    "Double": Type("fraction", "double", 64),
    "Boolean": Type("boolean", "boolean", 1),
}
_LISTS = """
    Iterable Collection List ArrayList LinkedList Vector Stack Queue Deque ArrayDeque PriorityQueue Stream IntStream"""
_TYPES = {
    **{one.name: one for one in _PRIMITIVES.values()},
    **{name: one._replace(name=name, is_nullable=True) for name, one in _PRIMITIVES.items()},
    "index": _PRIMITIVES["Integer"],
    "BigInteger": Type("integer", "BigInteger", is_nullable=True),
    "BigDecimal": Type("fraction", "BigDecimal", is_nullable=True),
    **{
        name: TEXT._replace(name=name, arguments=(_CHAR,))
        for name in ("String", "CharSequence", "StringBuilder", "StringBuffer")
    },
    **{name: Type("list", name) for name in _LISTS.split()},
    **{name: Type("set", name) for name in ("Set", "HashSet", "LinkedHashSet", "SortedSet", "TreeSet", "BitSet")},
    **{name: Type("map", name) for name in ("Map", "HashMap", "LinkedHashMap", "TreeMap", "ConcurrentHashMap")},
    "Properties": Type("map", "Properties"),
}

_TABLE = """
[Math]
PI double = 3.141592653589793
E double = 2.718281828459045
abs(double) number = abs(a)
min(double, double) number = min(a, b)
max(double, double) number = max(a, b)
floor(double) double = floor(a)
ceil(double) double = ceil(a)
round(double) long = round_half_up(a)
rint(double) double = round_half_even(a)
signum(double) double = sign(a)
floorDiv(int, int) number = a // b
floorMod(int, int) number = a % b
pow(double, double) double = a ** b
sqrt(double) double = sqrt(a)
exp(double) double = exp(a)
log(double) double = log(a)
log10(double) double = log10(a)
sin(double) double = sin(a)
cos(double) double = cos(a)
tan(double) double = tan(a)
asin(double) double = asin(a)
acos(double) double = acos(a)
atan(double) double = atan(a)
atan2(double, double) double = atan2(a, b)
hypot(double, double) double = hypot(a, b)
toRadians(double) double = radians(a)
toDegrees(double) double = degrees(a)
random() double = random()
[Random]
nextInt(int) int = random_below(0, a)
nextDouble() double = random()
[ThreadLocalRandom < Random]
current() ThreadLocalRandom = view(0)
nextInt(int, int) int = random_below(a, b)

[Integer]
MAX_VALUE int = 2147483647
MIN_VALUE int = -2147483648
parseInt(String) int = parse_integer(a)
parseInt(String, int) int = parse_integer(a, b)
valueOf(int) int = a
valueOf(String) int = parse_integer(a)
toString(int) String = text(a)
compare(int, int) int = compare(a, b)
min(int, int) int = min(a, b)
max(int, int) int = max(a, b)
bitCount(int) int = bit_count(a & 4294967295)
intValue longValue() long = self
[Long]
MAX_VALUE long = 9223372036854775807
MIN_VALUE long = -9223372036854775808
parseLong(String) long = parse_integer(a)
parseLong(String, int) long = parse_integer(a, b)
valueOf(long) long = a
valueOf(String) long = parse_integer(a)
toString(long) String = text(a)
compare(long, long) int = compare(a, b)
longValue() long = self
[Double]
POSITIVE_INFINITY double = 1e999
NEGATIVE_INFINITY double = -1e999
parseDouble valueOf(String) double = to_fraction(a)
compare(double, double) int = compare(a, b)
doubleValue() double = self
[Character]
MAX_CODE_POINT int = 1114111
isDigit(char) boolean = is_digit(a)
isLetter(char) boolean = is_letter(a)
isLetterOrDigit(char) boolean = is_letter_or_digit(a)
isWhitespace(char) boolean = is_space(a)
isLowerCase(char) boolean = is_lower(a)
isUpperCase(char) boolean = is_upper(a)
toLowerCase(char) char = lower(a)
toUpperCase(char) char = upper(a)
toString(char) String = text(a)
[BigInteger]
ZERO BigInteger = 0
ONE BigInteger = 1
TWO BigInteger = 2
TEN BigInteger = 10
new(String) BigInteger = parse_integer(a)
valueOf(long) BigInteger = a
add(BigInteger) BigInteger = self + a
subtract(BigInteger) BigInteger = self - a
multiply(BigInteger) BigInteger = self * a
divide(BigInteger) BigInteger = quotient(self, a)
remainder(BigInteger) BigInteger = remainder(self, a)
mod(BigInteger) BigInteger = self % a
pow(int) BigInteger = self ** a
modPow(BigInteger, BigInteger) BigInteger = power_mod(self, a, b)
shiftLeft(int) BigInteger = self << a
shiftRight(int) BigInteger = self >> a
and(BigInteger) BigInteger = self & a
or(BigInteger) BigInteger = self | a
xor(BigInteger) BigInteger = self ^ a
negate() BigInteger = -self
abs() BigInteger = abs(self)
gcd(BigInteger) BigInteger = gcd(self, a)
min(BigInteger) BigInteger = min(self, a)
max(BigInteger) BigInteger = max(self, a)
signum() int = sign(self)
intValue longValue() long = view(self)
[BigDecimal]
add(BigDecimal) BigDecimal = self + a
subtract(BigDecimal) BigDecimal = self - a
multiply(BigDecimal) BigDecimal = self * a
divide(BigDecimal) BigDecimal = self / a
negate() BigDecimal = -self
doubleValue() double = to_fraction(self)

[CharSequence]
length() int = length(self)
charAt(int) char = self[a]
toString() String = text(self)
[String < CharSequence]
new() String = ""
valueOf(int) String = text(a)
join(String, List) String = join(a, b)
isEmpty() boolean = length(self) == 0
codePointAt(int) int = code_point(self[a])
substring(int) String = self[a:]
substring(int, int) String = self[a:b]
contains(String) boolean = a in self
concat(String) String = text(self, a)
repeat(int) String = self * a
indexOf(String) int = find(self, a)
indexOf(char) int = find(self, a)
indexOf(String, int) int = find(self, a, b)
indexOf(char, int) int = find(self, a, b)
lastIndexOf(String) int = find_last(self, a)
lastIndexOf(char) int = find_last(self, a)
startsWith(String) boolean = starts_with(self, a)
endsWith(String) boolean = ends_with(self, a)
trim strip() String = strip(self)
stripLeading() String = strip_start(self)
stripTrailing() String = strip_end(self)
toLowerCase() String = lower(self)
toLowerCase(Locale) String = lower(self)
toUpperCase() String = upper(self)
toUpperCase(Locale) String = upper(self)
equalsIgnoreCase(String) boolean = lower(self) == lower(a)
replace(String, String) String = replace(self, a, b)
replace(char, char) String = replace(self, a, b)
replaceAll(String, String) String = replace_pattern(self, a, b)
matches(String) boolean = match_whole(matcher(a, self))
split(String) String[] = split_pattern(self, a)
split(String, int) String[] = split_parts(self, a, b)
toCharArray() char[] = elements(self)
getBytes() byte[] = encode(self)
getBytes(Charset) byte[] = encode(self)
[StringBuilder < CharSequence]
new() self = ""
new(int) self = ""
new(String) self = text(a)
append(E) self = store(self, text(self, a))
appendCodePoint(int) self = store(self, text(self, character(a)))
setLength(int) void = store(self, self[:a])
substring(int) String = self[a:]
substring(int, int) String = self[a:b]
[StringBuffer < StringBuilder]
new() self = ""
new(int) self = ""
new(String) self = text(a)
[Pattern]
compile(String) Pattern = pattern(a)
matches(String, String) boolean = match_whole(matcher(a, b))
matcher(String) Matcher = matcher(self, a)
[Matcher]
matches() boolean = match_whole(self)
lookingAt() boolean = match_start(self)
find() boolean = match_anywhere(self)

[Objects]
equals(E, E) boolean = a == b
isNull(E) boolean = a is None
nonNull(E) boolean = not a is None
requireNonNull(E) E = view(a)
[Arrays]
asList(...) List<A> = list_of(*rest)
equals(int[], int[]) boolean = a == b
sort(int[]) void = sort(a)
copyOfRange(int[], int, int) A[] = a[b:c]
stream(int[]) IntStream<A> = each(a)
[Collections]
emptyList() List = list_of()
emptySet() Set = set_of()
emptyMap() Map = map_of()
singletonList(E) List = list_of(a)
singleton(E) Set = set_of(a)
unmodifiableList(List) List<A> = view(a)
unmodifiableSet(Set) Set<A> = view(a)
unmodifiableMap(Map) Map = view(a)
sort(List) void = sort(a)
sort(List, Comparator) void = sort_by(a, b)
reverse(List) void = reverse(a)
min(List) A = min(a)
max(List) A = max(a)
nCopies(int, E) List = filled(a, b)

[Collection]
size() int = length(self)
isEmpty() boolean = length(self) == 0
contains(E) boolean = a in self
add(E) boolean = add(self, a)
addAll(List) boolean = add_all(self, a)
remove(E) boolean = remove_value(self, a)
clear() void = clear(self)
stream() Stream<E> = each(self)
toArray() E[] = elements(self)
[List < Collection]
of(...) List<A> = list_of(*rest)
get(int) E = self[a]
set(int, E) E = store(self[a], b)
add(int, E) void = insert(self, a, b)
remove(index) E = remove_at(self, a)
indexOf(E) int = find(self, a)
subList(int, int) self = self[a:b]
sort(Comparator) void = sort_by(self, a)
[ArrayList < List]
new() self = list_of()
new(int) self = list_of()
new(List) ArrayList<A> = copy(a)
[Vector < List]
new() self = list_of()
new(int) self = list_of()
elementAt(int) E = self[a]
[Stack < Vector]
new() self = list_of()
push(E) E = add(self, a)
pop() E = remove_last(self)
peek() E = self[-1]
empty() boolean = length(self) == 0
[Queue < Collection]
add offer(E) boolean = enqueue(self, a)
poll remove() E = dequeue(self)
peek element() E = self[0]
[Deque < Queue]
add addLast offer offerLast(E) boolean = add(self, a)
addFirst offerFirst(E) boolean = add_first(self, a)
push(E) void = push_first(self, a)
pop() E = pop_first(self)
poll remove pollFirst removeFirst() E = remove_first(self)
pollLast removeLast() E = remove_last(self)
peek() E = peek(self)
getFirst peekFirst() E = self[0]
getLast peekLast() E = self[-1]
[ArrayDeque < Deque]
new() self = list_of()
new(int) self = list_of()
new(List) ArrayDeque<A> = copy(a)
[LinkedList < Deque]
new() self = list_of()
new(List) LinkedList<A> = copy(a)
get(int) E = self[a]
set(int, E) E = store(self[a], b)
add(int, E) void = insert(self, a, b)
remove(index) E = remove_at(self, a)
[PriorityQueue < Queue]
new() self = list_of()
new(Comparator) self = heap_by(a)
add offer(E) boolean = heap_push(self, a)
poll remove() E = heap_pop(self)
[Set < Collection]
of(...) Set<A> = set_of(*rest)
[HashSet < Set]
new() self = set_of()
new(int) self = set_of()
new(List) HashSet<A> = to_set(a)
[LinkedHashSet < Set]
new() self = set_of()
new(List) LinkedHashSet<A> = to_set(a)
[SortedSet < Set]
first() E = min(self)
last() E = max(self)
[TreeSet < SortedSet]
new() self = set_of()
[BitSet]
new() self = set_of()
get(int) boolean = a in self
set(int) void = add(self, a)
clear(int) void = remove_value(self, a)
cardinality() int = length(self)
isEmpty() boolean = length(self) == 0
or(BitSet) void = add_all(self, a)
[Map]
of(...) Map = map_of(*rest)
size() int = length(self)
isEmpty() boolean = length(self) == 0
containsKey(K) boolean = a in self
get(K) E = lookup(self, a, None)
getOrDefault(K, E) E = lookup(self, a, b)
put(K, E) E = store(self[a], b)
putAll(Map) void = add_all(self, a)
remove(K) E = remove_at(self, a)
clear() void = clear(self)
keySet() Set<K> = keys(self)
values() List<E> = values(self)
entrySet() Set = items(self)
[HashMap < Map]
new() self = map_of()
new(int) self = map_of()
new(Map) self = copy(a)
[LinkedHashMap < Map]
new() self = map_of()
new(int) self = map_of()
new(Map) self = copy(a)
[TreeMap < Map]
new() self = map_of()
[Properties < Map]
new() self = map_of()
getProperty(String) String = lookup(self, a, None)
[ConcurrentHashMap < Map]
new() self = map_of()

[Stream]
map(Function) Stream = mapped(self, a)
mapToInt(ToIntFunction) IntStream = mapped(self, a)
filter(Predicate) self = filtered(self, a)
anyMatch(Predicate) boolean = any(mapped(self, a))
allMatch(Predicate) boolean = all(mapped(self, a))
noneMatch(Predicate) boolean = not any(mapped(self, a))
sorted() self = sorted(self)
count() long = length(self)
toList() List<E> = copy(self)
[IntStream < Stream]
map(IntUnaryOperator) self = mapped(self, a)
filter(IntPredicate) self = filtered(self, a)
range(int, int) IntStream = each(range(a, b))
sum() int = sum(self)
boxed() Stream = view(self)
toArray() int[] = copy(self)

[System]
out err Console = print()
[Console]
print println printf(...) void = print(*rest)
flush() void = print()
[Throwable]
printStackTrace() void = print(self)
"""

_CUSTOMARY = frozenset({"toString", "hashCode", "equals", "clone", "close", "finalize", "iterator", "main"})


def _standard_name(dotted: str) -> str | None:
    return dotted.rpartition(".")[2] if dotted.startswith(("java.", "javax.")) else None


LIBRARY = Library(
    _TABLE,
    _TYPES,
    _standard_name,
    enforces_types=True,
    is_special=_CUSTOMARY.__contains__,
    ordinals=frozenset({"ordinal", "values", "compareTo"}),
)
