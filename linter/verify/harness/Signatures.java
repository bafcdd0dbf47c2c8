package clonelint;

import java.lang.reflect.*;
import java.util.*;

/** Describes a class and its members by reflection, without running any of its code. */
final class Signatures {
    private static final int DEEPEST_TYPE = 4;

    private Signatures() {}

    static Map<String, Object> describe(Class<?> owner) {
        var members = new ArrayList<>();
        members(owner).forEach((key, member) -> members.add(describe(key, member)));
        var supertypes = new LinkedHashSet<String>();
        addSupertypes(owner, supertypes);
        boolean isInner = owner.isMemberClass() && !Modifier.isStatic(owner.getModifiers());
        return Map.of(
            "type", type(owner, 0),
            "supertypes", List.copyOf(supertypes),
            "constructible", !Modifier.isAbstract(owner.getModifiers()) && !owner.isEnum() && !isInner,
            "open_fields", Arrays.stream(owner.getDeclaredFields())
                .filter(one -> (one.getModifiers() & (Modifier.PRIVATE | Modifier.PROTECTED)) == 0).map(Field::getName).toList(),
            "members", members);
    }

    /** By a key that an overriding method shares, unless generics change its parameters. */
    static Map<String, Member> members(Class<?> owner) {
        var found = new TreeMap<String, Member>();
        for (Member[] group : new Member[][] {owner.getDeclaredConstructors(), owner.getDeclaredMethods(), owner.getDeclaredFields()}) {
            for (Member member : group) {
                if (member instanceof Executable code && !member.isSynthetic()) {
                    found.put(name(member) + Arrays.toString(code.getParameterTypes()), member);
                } else if (Modifier.isStatic(member.getModifiers()) && !member.isSynthetic()) {
                    found.put(member.getName(), member);
                }
            }
        }
        return found;
    }

    private static String name(Member member) {
        return member instanceof Constructor ? member.getDeclaringClass().getSimpleName() : member.getName();
    }

    /** A class comes before its superclass, and every class before the interfaces. */
    private static void addSupertypes(Class<?> type, Set<String> found) {
        if (type != null && found.add(type.getName())) {
            addSupertypes(type.getSuperclass(), found);
            for (Class<?> one : type.getInterfaces()) {
                addSupertypes(one, found);
            }
        }
    }

    private static Map<String, Object> describe(String key, Member member) {
        Type[] parameters = member instanceof Executable code ? code.getGenericParameterTypes() : new Type[0];
        Type result = member instanceof Method method ? method.getGenericReturnType()
            : member instanceof Field field ? field.getGenericType() : member.getDeclaringClass();
        return Map.of(
            "key", key,
            "name", name(member),
            "kind", member instanceof Method ? "method" : member instanceof Field ? "field" : "constructor",
            "modifiers", List.of(Modifier.toString(member.getModifiers()).split(" ")),
            "parameters", Arrays.stream(parameters).map(one -> type(one, 0)).toList(),
            "result", type(result, 0));
    }

    /** Its binary name, its name in source, its type arguments or element type, and an enum's constants. */
    private static List<Object> type(Type type, int depth) {
        if (depth > DEEPEST_TYPE) {
            return type(Object.class, 0);
        } else if (type instanceof WildcardType wildcard) {
            return type(wildcard.getUpperBounds()[0], depth + 1);
        } else if (type instanceof TypeVariable<?> variable) {
            return type(variable.getBounds()[0], depth + 1);
        } else if (type instanceof GenericArrayType array) {
            return List.of("[]", "[]", List.of(type(array.getGenericComponentType(), depth)), List.of());
        }
        Class<?> raw = (Class<?>) (type instanceof ParameterizedType generic ? generic.getRawType() : type);
        if (raw.isArray()) {
            return List.of("[]", "[]", List.of(type(raw.getComponentType(), depth)), List.of());
        }
        Type[] arguments = type instanceof ParameterizedType generic ? generic.getActualTypeArguments() : new Type[0];
        Field[] fields = raw.isEnum() ? raw.getFields() : new Field[0];
        String inPackage = raw.getName().substring(raw.getName().lastIndexOf('.') + 1);
        return List.of(
            raw.getName(),
            raw.isMemberClass() ? inPackage.replace('$', '.') : inPackage,
            Arrays.stream(arguments).map(one -> type(one, depth + 1)).toList(),
            Arrays.stream(fields).filter(Field::isEnumConstant).map(Field::getName).toList());
    }
}
