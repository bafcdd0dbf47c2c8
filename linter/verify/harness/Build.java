import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.io.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;
import javax.tools.*;

/**
 * Compiles the harness and a project's sources. It is run as a source file: {@code java Build.java FOLDER CLASSPATH}.
 *
 * <p>FOLDER holds {@code harness/*.java} and {@code sources/N/Name.java}. Code that doesn't compile is cut out, in as
 * small a piece as will do, and a call that reaches the cut has no outcome. Each statement gets a probe, which counts
 * steps and records coverage. No edit moves a line.
 *
 * <p>It prints tab-separated rows: {@code error N LINE MESSAGE}, {@code dropped N}, and {@code probe N LINE} in the
 * order of the probes' numbers.
 */
public final class Build {
    private static final JavaCompiler COMPILER = ToolProvider.getSystemJavaCompiler();
    private static final StandardJavaFileManager FILES = COMPILER.getStandardFileManager(null, Locale.ROOT, StandardCharsets.UTF_8);
    private static final PrintStream OUT = new PrintStream(new BufferedOutputStream(System.out), false, StandardCharsets.UTF_8);
    private static final String MISSING = "clonelint.Probe.missing();";
    private static final int ROUNDS_OF_SMALL_CUTS = 10;

    private static final class Source extends SimpleJavaFileObject {
        final String number;
        String text;
        String withProbes;
        boolean takesProbes = true;

        Source(Path path) throws IOException {
            super(path.toUri(), Kind.SOURCE);
            number = path.getParent().getFileName().toString();
            text = Files.readString(path);
        }

        @Override
        public CharSequence getCharContent(boolean ignoreErrors) {
            return withProbes == null ? text : withProbes;
        }
    }

    private record Edit(int start, int end, String text) {}

    private record Parsed(Source source, CompilationUnitTree unit, SourcePositions positions) {
        int start(Tree tree) {
            return (int) positions.getStartPosition(unit, tree);
        }

        int end(Tree tree) {
            return (int) positions.getEndPosition(unit, tree);
        }

        Edit replace(Tree tree, String text) {
            return new Edit(start(tree), end(tree), text);
        }

        boolean holds(Tree tree, long position) {
            return tree != null && start(tree) <= position && position < end(tree);
        }
    }

    private final List<Source> sources;
    private final List<String> options;
    private final List<String> probes = new ArrayList<>();

    private Build(Path from, Path to, String classPath) throws IOException {
        sources = new ArrayList<>();
        try (var paths = Files.walk(from)) {
            for (Path path : paths.filter(one -> one.toString().endsWith(".java")).sorted().toList()) {
                sources.add(new Source(path));
            }
        }
        options = List.of(
            "-d", Files.createDirectories(to).toString(), "-classpath", classPath, "-sourcepath", "", "-proc:none", "-nowarn",
            "-Xmaxerrs", "100000", "-XDshould-stop.ifError=FLOW", "-XDstringConcat=inline");
    }

    public static void main(String[] arguments) throws IOException {
        Path folder = Path.of(arguments[0]);
        Path harness = folder.resolve("harness");
        var errors = new Build(harness, harness, "").errors(true);
        if (!errors.isEmpty()) {
            throw new IllegalStateException("the harness doesn't compile: " + errors.values());
        }
        new Build(folder.resolve("sources"), folder.resolve("classes"), harness + File.pathSeparator + arguments[1]).run();
        OUT.flush();
    }

    private void run() throws IOException {
        while (!sources.isEmpty()) {
            addProbes();
            var errors = errors(true);
            if (errors.isEmpty()) {
                probes.forEach(OUT::println);
                return;
            }
            sources.forEach(source -> source.withProbes = null);
            if (!cutUntilItCompiles()) {
                // The probes made a method too long, or else only the code generator rejects the file.
                errors.forEach((source, own) -> {
                    if (!source.takesProbes) {
                        report(source, own.get(0));
                        drop(source);
                    }
                    source.takesProbes = false;
                });
            }
        }
    }

    private JavacTask task(Collection<Source> files, DiagnosticListener<JavaFileObject> listener) {
        return (JavacTask) COMPILER.getTask(Writer.nullWriter(), FILES, listener, options, null, files);
    }

    private Map<Source, List<Diagnostic<?>>> errors(boolean writesClasses) throws IOException {
        var found = new LinkedHashMap<Source, List<Diagnostic<?>>>();
        if (sources.isEmpty()) {
            return found;
        }
        JavacTask task = task(sources, diagnostic -> {
            if (diagnostic.getKind() != Diagnostic.Kind.ERROR) {
                return;
            }
            if (!(diagnostic.getSource() instanceof Source source)) {
                throw new IllegalStateException(diagnostic.getMessage(Locale.ROOT));
            }
            found.computeIfAbsent(source, key -> new ArrayList<>()).add(diagnostic);
        });
        if (writesClasses) {
            task.call();
        } else {
            task.analyze();
        }
        return found;
    }

    /** Those with syntax errors are dropped. */
    private List<Parsed> parse(Collection<Source> files) throws IOException {
        var rejected = new LinkedHashMap<Source, Diagnostic<?>>();
        var byUri = new HashMap<java.net.URI, Source>();
        files.forEach(source -> byUri.put(source.toUri(), source));
        JavacTask task = task(files, diagnostic -> {
            if (diagnostic.getKind() == Diagnostic.Kind.ERROR && diagnostic.getSource() instanceof Source source) {
                rejected.putIfAbsent(source, diagnostic);
            }
        });
        var parsed = new ArrayList<Parsed>();
        for (CompilationUnitTree unit : task.parse()) {
            parsed.add(new Parsed(byUri.get(unit.getSourceFile().toUri()), unit, Trees.instance(task).getSourcePositions()));
        }
        rejected.forEach((source, error) -> {
            report(source, error);
            drop(source);
        });
        parsed.removeIf(one -> rejected.containsKey(one.source));
        return parsed;
    }

    /** Whether anything had to be cut. */
    private boolean cutUntilItCompiles() throws IOException {
        for (int round = 0; ; round++) {
            var errors = errors(false);
            if (errors.isEmpty()) {
                return round > 0;
            }
            for (Parsed file : parse(errors.keySet())) {
                var own = errors.get(file.source);
                report(file.source, own.get(0));
                var cuts = own.stream().map(error -> cut(file, error.getPosition())).toList();
                if (round >= ROUNDS_OF_SMALL_CUTS || cuts.stream().anyMatch(Objects::isNull)) {
                    drop(file.source);
                } else {
                    file.source.text = edited(file.source.text, cuts);
                }
            }
        }
    }

    private static void report(Source source, Diagnostic<?> error) {
        String message = error.getMessage(Locale.ROOT).replaceAll("\\s*\\n\\s*location:.*", "").replaceAll("\\s+", " ");
        OUT.println("error\t" + source.number + "\t" + error.getLineNumber() + "\t" + message);
    }

    private void drop(Source source) {
        OUT.println("dropped\t" + source.number);
        sources.remove(source);
    }

    /** The smallest edit that removes an error and changes no behaviour unseen, or null if the file has to go. */
    private static Edit cut(Parsed file, long position) {
        for (TreePath path = pathTo(file, position); path != null && path.getParentPath() != null; path = path.getParentPath()) {
            Tree tree = path.getLeaf(), parent = path.getParentPath().getLeaf();
            boolean isCut = file.source.text.substring(file.start(tree), file.end(tree)).contains(MISSING);
            boolean isMember = parent instanceof ClassTree owner && !owner.getSimpleName().isEmpty() && owner.getMembers().contains(tree);
            if (tree instanceof ImportTree imported) {
                // Lombok's annotations write code, so a class without them would be another class.
                return imported.getQualifiedIdentifier().toString().startsWith("lombok.") ? null : file.replace(tree, "");
            } else if (tree instanceof AnnotationTree) {
                return file.replace(tree, "");
            } else if (tree instanceof ExpressionStatementTree && !(parent instanceof ForLoopTree) && !isConstructorCall(tree) && !isCut) {
                return file.replace(tree, MISSING);
            } else if (isMember && tree instanceof MethodTree method && file.holds(method.getBody(), position)) {
                Edit stub = stub(file, method.getBody(), position);
                boolean isStub = file.source.text.startsWith(stub.text, stub.start);
                return isStub ? null : stub;
            } else if (isMember && tree instanceof BlockTree block) {
                return isCut ? null : file.replace(tree, (block.isStatic() ? "static {" : "{") + MISSING + "}");
            } else if (isMember) {
                return parent.getKind() == Tree.Kind.ENUM && tree instanceof VariableTree ? null : file.replace(tree, "");
            }
        }
        return null;
    }

    /** A constructor keeps its call of another, unless the error is there. */
    private static Edit stub(Parsed file, BlockTree body, long position) {
        Tree first = body.getStatements().isEmpty() ? null : body.getStatements().get(0);
        int start = isConstructorCall(first) && !file.holds(first, position) ? file.end(first) : file.start(body) + 1;
        return new Edit(start, file.end(body), "throw " + MISSING + "}");
    }

    private static boolean isConstructorCall(Tree statement) {
        return statement instanceof ExpressionStatementTree one
            && one.getExpression() instanceof MethodInvocationTree call
            && call.getMethodSelect().toString().matches("(.*\\.)?(this|super)");
    }

    private static TreePath pathTo(Parsed file, long position) {
        TreePath[] innermost = {null};
        new TreePathScanner<Void, Void>() {
            @Override
            public Void scan(Tree tree, Void nothing) {
                if (!file.holds(tree, position)) {
                    return null;
                }
                innermost[0] = new TreePath(getCurrentPath(), tree);
                return super.scan(tree, nothing);
            }
        }.scan(new TreePath(file.unit), null);
        return innermost[0];
    }

    /** Edits at one place keep their order, and of two that overlap, the later one loses the part that they share. */
    private static String edited(String text, List<Edit> edits) {
        var sorted = new ArrayList<>(edits);
        sorted.sort(Comparator.comparingInt(Edit::start).thenComparingInt(edit -> -edit.end));
        var result = new StringBuilder();
        int done = 0;
        for (Edit edit : sorted) {
            if (edit.start >= done) {
                result.append(text, done, edit.start).append(edit.text);
                done = edit.start;
            }
            for (; done < edit.end; done++) {
                result.append(text.charAt(done) == '\n' ? "\n" : "");
            }
        }
        return result.append(text, done, text.length()).toString();
    }

    private void addProbes() throws IOException {
        probes.clear();
        for (Parsed file : parse(List.copyOf(sources))) {
            if (file.source.takesProbes) {
                var prober = new Prober(file);
                prober.scan(file.unit, null);
                file.source.withProbes = edited(file.source.text, prober.edits);
            }
        }
    }

    private final class Prober extends TreeScanner<Void, Void> {
        final List<Edit> edits = new ArrayList<>();
        private final Parsed file;
        private final Set<Tree> listed = new HashSet<>(), bodies = new HashSet<>();

        Prober(Parsed file) {
            this.file = file;
        }

        @Override
        public Void scan(Tree tree, Void nothing) {
            if (tree instanceof BlockTree block) {
                listed.addAll(block.getStatements());
            } else if (tree instanceof CaseTree branch && branch.getStatements() != null) {
                listed.addAll(branch.getStatements());
            } else if (tree instanceof IfTree choice) {
                bodies.add(choice.getThenStatement());
                bodies.add(choice.getElseStatement());
            } else if (tree instanceof WhileLoopTree loop) {
                bodies.add(loop.getStatement());
            } else if (tree instanceof DoWhileLoopTree loop) {
                bodies.add(loop.getStatement());
            } else if (tree instanceof ForLoopTree loop) {
                bodies.add(loop.getStatement());
            } else if (tree instanceof EnhancedForLoopTree loop) {
                bodies.add(loop.getStatement());
            }
            boolean isFull = tree instanceof BlockTree block && !block.getStatements().isEmpty();
            boolean needsBraces = tree != null && bodies.contains(tree) && !isFull;
            if (needsBraces || listed.contains(tree) && takesProbe(tree)) {
                insert(file.start(tree), (needsBraces ? "{" : "") + "clonelint.Probe.hit(" + probes.size() + ");");
                probes.add("probe\t" + file.source.number + "\t" + file.unit.getLineMap().getLineNumber(file.start(tree)));
            }
            super.scan(tree, nothing);
            if (needsBraces) {
                insert(file.end(tree), "}");
            }
            return null;
        }

        private boolean takesProbe(Tree statement) {
            return !isConstructorCall(statement) && statement.getKind() != Tree.Kind.EMPTY_STATEMENT;
        }

        private void insert(int position, String text) {
            edits.add(new Edit(position, position, text));
        }
    }
}
