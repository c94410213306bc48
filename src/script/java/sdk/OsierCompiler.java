import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.source.util.JavacTask;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import javax.lang.model.util.ElementFilter;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/**
 * Compiles the files that it is given into the current folder, and writes the name of the first class with a main to
 * the file "main". Unlike javac, it lets a public class be in a file of any name.
 */
final class OsierCompiler {
    private static final class Source extends SimpleJavaFileObject {
        final String name, text;

        Source(String name) throws IOException {
            super(URI.create("script:/" + name), Kind.SOURCE);
            this.name = name;
            text = new String(Files.readAllBytes(Path.of(name)), UTF_8);
        }

        @Override
        public CharSequence getCharContent(boolean ignoreEncodingErrors) {
            return text;
        }

        @Override
        public boolean isNameCompatible(String className, Kind kind) {
            return !className.equals("module-info") && !className.equals("package-info");
        }
    }

    public static void main(String[] names) throws IOException {
        var sources = new ArrayList<Source>();
        for (String name : names) sources.add(new Source(name));
        var diagnostics = new DiagnosticCollector<JavaFileObject>();
        List<String> options = List.of("-d", ".", "-proc:none", "-implicit:none", "-nowarn", "-XDstringConcat=inline");
        var task = (JavacTask) ToolProvider.getSystemJavaCompiler().getTask(null, null, diagnostics, options, null, sources);

        task.parse();
        endOnErrors(diagnostics);
        for (var type : ElementFilter.typesIn(task.analyze())) {
            if (type.getEnclosedElements().stream().noneMatch(OsierCompiler::isMain)) continue;
            Files.writeString(Path.of("main"), task.getElements().getBinaryName(type));
            break;
        }
        task.generate();
        endOnErrors(diagnostics);
    }

    private static boolean isMain(Element member) {
        return member.getModifiers().contains(Modifier.STATIC)
            && member.toString().replace("...", "[]").equals("main(java.lang.String[])");
    }

    private static void endOnErrors(DiagnosticCollector<JavaFileObject> diagnostics) {
        var errors = diagnostics.getDiagnostics().stream().filter(one -> one.getKind() == Diagnostic.Kind.ERROR).toList();
        for (var error : errors) {
            String message = error.getMessage(Locale.ROOT).strip().replaceAll("\\s*\n\\s*", "; ").replaceAll(" +", " ")
                .replace("java.lang.", "");
            System.out.println(placeOf(error) + ": error: " + message);
        }
        if (!errors.isEmpty()) System.exit(1);
    }

    private static String placeOf(Diagnostic<? extends JavaFileObject> error) {
        if (!(error.getSource() instanceof Source source) || error.getPosition() < 0) return "0.java(1,1)";
        // javac's own column counts a tab as up to eight.
        int position = (int) error.getPosition();
        return source.name + "(" + error.getLineNumber() + "," + (position - source.text.lastIndexOf('\n', position - 1)) + ")";
    }
}
