package dev.ferry.plans.catalog;

import dev.ferry.plans.ErrorKind;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.internal.Reasons;
import dev.ferry.plans.model.Signature;
import dev.ferry.plans.model.UserFunctions;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.TypeSyntax;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.SafeConstructor;
import org.yaml.snakeyaml.error.YAMLException;

/** The functions that a simple extension of the user's own declares in its YAML file. */
public final class ExtensionFile {
    private static final Pattern OLD_TYPE =
            Pattern.compile("(?i)(?<=^|[=<,>])(timestamp_tz|timestamp|time)\\b(\\??)(?![=:])");
    private static final Pattern ANY = Pattern.compile("(?<=[=<,>])any\\b(?![=:])");

    private final String fileName;
    private final String urn;
    private final Map<String, List<Signature>> signatures = new HashMap<>();
    /** By function, why a signature of it was left out. */
    private final Map<String, String> lacks = new HashMap<>();

    private ExtensionFile(String fileName, Map<?, ?> yaml) {
        this.fileName = fileName;
        // A file from before spec 0.75 has no URN.
        this.urn = yaml.get("urn") instanceof String declared ? declared : fileName;
        if (!UserFunctions.isUsers(urn) || urn.equals(UserFunctions.URN)) {
            throw FerryException.invalid("the URN " + urn + " belongs to the spec or to Ferry");
        }
        ExtensionYaml.signatures(yaml).forEach(this::add);
    }

    public static ExtensionFile read(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            if (!(new Yaml(new SafeConstructor(new LoaderOptions())).load(in) instanceof Map<?, ?> yaml)
                    || yaml.keySet().stream()
                            .noneMatch(key -> String.valueOf(key).matches("urn|types|.*_functions"))) {
                throw FerryException.invalid("it has no urn and no functions");
            }
            return new ExtensionFile(String.valueOf(file.getFileName()), yaml);
        } catch (NoSuchFileException e) {
            throw new FerryException(ErrorKind.MISSING_INPUT, "there is no extension file " + file, e);
        } catch (IOException e) {
            throw new FerryException(
                    ErrorKind.MISSING_INPUT,
                    "the extension file " + file + " cannot be read: "
                            + (e instanceof NoSuchFileException
                                    ? "there is no such file"
                                    : Reasons.of(e, "it is out of reach")),
                    e);
        } catch (YAMLException | FerryException | NumberFormatException e) {
            throw new FerryException(ErrorKind.USAGE, file + " is not an extension's YAML: " + e.getMessage(), e);
        }
    }

    public String urn() {
        return urn;
    }

    /** Whether a plan means this extension by its URN, or by a URI that ends in the file's name. */
    public boolean isNamedBy(String urnOrUri) {
        // A relative URI such as functions_mine.yaml is read as if it were one of the spec's.
        return urnOrUri.equals(urn)
                || ("/" + urnOrUri).endsWith("/" + fileName)
                || urnOrUri.equals("extension:io.substrait:" + fileName.replaceFirst("\\.ya?ml$", ""));
    }

    public boolean declares(String function) {
        return signatures.containsKey(function) || lacks.containsKey(function);
    }

    /** The signatures of a function that this file {@link #declares}, by its name in lower case. */
    public List<Signature> signatures(String function) {
        List<Signature> found = signatures.get(function);
        if (found == null) {
            throw FerryException.unsupported("the function '" + function + "' of " + urn + " " + lacks.get(function));
        }
        return found;
    }

    private void add(List<String> declared) {
        List<String> fields = new ArrayList<>(declared);
        String name = fields.get(ExtensionYaml.NAME).toLowerCase(Locale.ROOT);
        String returns = precise(fields.get(ExtensionYaml.RETURNS));
        if (name.isEmpty() || returns.isEmpty()) {
            throw FerryException.invalid(
                    name.isEmpty() ? "a function has no name" : "an implementation of " + name + " has no return type");
        }
        String parameters = precise(fields.get(ExtensionYaml.PARAMETERS));
        if (parameters.matches("(?s).*=( .*)?")) {
            lacks.put(name, "takes a type as an argument, which Ferry does not read");
            return;
        }
        fields.set(ExtensionYaml.NAME, name);
        fields.set(ExtensionYaml.URN, urn);
        // Each bare any is a type of its own, and only the numbered ones must agree.
        fields.set(ExtensionYaml.PARAMETERS, ANY.matcher(parameters).replaceAll(any -> "any00" + any.start()));
        fields.set(ExtensionYaml.RETURNS, returns);
        Signature signature = DigestLine.parse(fields);
        if (returns.matches("(?is).*\\bu!.*")
                || !signature.parameters().stream()
                        .map(Signature.Parameter::pattern)
                        .allMatch(pattern -> pattern == null || isKnown(pattern))) {
            lacks.put(name, "takes or gives a user-defined type, which Ferry does not have");
        } else {
            signatures.computeIfAbsent(name, key -> new ArrayList<>()).add(signature);
        }
    }

    private static String precise(String types) {
        return OLD_TYPE.matcher(types).replaceAll("precision_$1$2<6>");
    }

    private static boolean isKnown(TypeSyntax pattern) {
        Kind kind = pattern.kind();
        return kind == null
                ? pattern.name().matches("any\\d+|[a-z]")
                : !(kind.isNested() || kind == Kind.FUNCTION)
                        || pattern.parameters().stream().allMatch(ExtensionFile::isKnown);
    }
}
