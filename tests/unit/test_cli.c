/* The program itself, through a shell, in a folder of its own. $T is the program. */
#include "cases.h"

#include <limits.h>
#include <sys/wait.h>

typedef struct command_case {
    const char *name;
    const char *script;
    int status;
    const char *has; /* in what it prints on either stream */
} command_case;

static const command_case cases[] = {
    {"version", "$T --version", 0, "tenconv " TENCONV_VERSION "\n"},
    {"help comes from the tables", "$T convert --help", 0, "--storage keep|content|fields"},
    {"no command", "$T", 2, "Usage:"},
    {"a misspelt command", "$T covnert", 2, "did you mean convert?"},
    {"a misspelt flag", "$T convert --model-verison 1", 2, "did you mean --model-version?"},
    {"a flag without its value", "$T convert --to", 2, "needs a value"},
    {"one dash", "echo 7 | $T convert -to json -dtype=int8", 0, "\"int8\""},
    {"_ for -, and two dashes before o",
     "echo 7 | $T convert --model_version=3 --to predict-request.pbtxt --o a && cat a", 0,
     "value: 3"},
    {"--output", "echo 7 | $T convert --output=a.npy && head -c 6 a.npy", 0, "NUMPY"},
    {"a value stays as it is", "echo 7 | $T inspect --json --name --A-b=c", 0, "\"--A-b=c\""},
    {"an empty value", "echo '[7]' | $T convert --shape= --to json", 0, "\"shape\":[]"},
    {"flags after the file", "echo 7 >a; $T convert a --to json", 0, "\"values\":7"},
    {"operands after --", "echo 7 >--help; $T convert --to json -- --help", 0, "\"values\":7"},
    {"a switch with true", "echo 7 >a; $T convert --strict true a", 1, "inferred_dtype"},
    {"a switch with false", "echo 7 >a; $T convert --strict false a --pretty=false --to json", 0,
     "\"values\":7"},
    {"a list's switch with false", "$T dtypes --json false half", 0, "VALUE"},
    {"inspect's --json takes no value", "echo 7 >true; $T inspect --json true", 0, "\"head\":[7]"},
    {"no abbreviation", "$T convert --prett", 2, "no flag --prett: did you mean --pretty?"},
    {"no ambiguous abbreviation", "$T convert --mod x", 2, "there is no flag --mod"},
    {"no abbreviation without its value", "$T convert --storag", 2, "did you mean --storage?"},
    {"no flag without a name", "$T formats --=true", 2, "there is no flag --=true"},
    {"no value joined to -o", "$T convert -oa.npy", 2, "there is no flag -oa.npy"},
    {"another command's flag", "$T formats --refs", 2,
     "no flag --refs\nSee: tenconv formats --help"},
    {"a flag cannot steer the terminal", "$T convert --$(printf '\\033')c", 2, "--\\x1bc"},
    {"a wrong value", "$T convert --to xml", 2, "protojson"},
    {"a pipe", "echo '[1, 2]' | $T convert --dtype=int8 | $T convert - --pretty 2>&-", 0,
     "\"values\": [1, 2]"},
    {"a switch before the file", "echo 7 >a; $T convert --strict a", 1, "inferred_dtype"},
    {"warnings go to stderr", "echo 7 | $T convert 2>&1 >/dev/null", 0, "warning: inferred_dtype"},
    {"the extension chooses", "echo 7 | $T convert -o a.npy && head -c 6 a.npy", 0, "NUMPY"},
    {"--to beats the extension", "echo 7 | $T convert -o a.npy --to json && cat a.npy", 0,
     "\"values\":7"},
    {"a file may replace itself", "echo 7 >a.json; $T convert a.json -o a.json && cat a.json", 0,
     "\"values\":7"},
    {"a caret under the fault", "printf '[\\n\"\\303\\251\", 2 3]' >a; $T convert a", 1,
     "a:2:8: malformed: expected a comma or the closing ], but found \"3\"\n  \"é\", 2 3]\n        "
     " ^\n"},
    {"bad input leaves the old file",
     "echo old >a.pb; echo '[1,' | $T convert -o a.pb 2>&-; echo $? $(cat a.pb) $(ls -A)", 0,
     "1 old a.pb\n"},
    {"a failed write leaves the old file",
     "echo old >a.raw; ulimit -f 1; echo 'dtype: 1 tensor_shape { dim { size: 9999 } }' | $T "
     "convert -o a.raw 2>/dev/null;"
     "echo $? $(cat a.raw) $(ls -A)",
     0, "3 old a.raw\n"},
    {"a link and a mode stay",
     "echo old >a; chmod 640 a; ln -s a b.json; echo 7 | $T convert -o b.json; stat -c '%a %F' a "
     "b.json; cat a",
     0, "640 regular file\n777 symbolic link\n{\"dtype\""},
    {"a full disk", "echo 7 | $T convert >/dev/full", 3, "cannot write"},
    {"a missing file", "$T convert nothing", 3, "cannot read nothing"},
    {"no binary on a terminal", "echo 7 >a; script -qec \"$T convert a\" /dev/null", 2,
     "not written to a terminal"},
    {"--max-tensor", "echo '[1,2]' | $T convert --max-tensor 7", 1, "max_tensor"},
    {"inspect for people", "echo '{\"tensors\":{\"a\\u001b\":[0,1,1]}}' | $T inspect", 0,
     "a\\x1b  int32  [3]    0    1    0.666667  0.471405  1      0    0    ▄              █\n"},
    {"inspect as JSON", "echo 7 | $T inspect --json", 0, "\"head\":[7]"},
    {"dtypes for people", "$T dtypes --language java | tail -n 1", 0, "DT_BOOL"},
    {"one dtype as JSON", "$T dtypes 119 --json", 0, "\"enum\":\"DT_HALF_REF\""},
    {"no such dtype", "$T dtypes flaot32", 1, "float32"},
    {"valid values", "$T validate 1 half --json", 0, "\"signature\":\"float, half\""},
    {"an invalid value", "$T validate 1 -1", 1, "-1 is not a DataType value"},
    {"formats", "$T formats", 0, ".safetensors"},
};

static void run_script(void **state) {
    const command_case *row = *state;
    char program[PATH_MAX];
    assert_non_null(realpath(getenv("TENCONV_PROGRAM"), program));
    setenv("T", program, 1);
    setenv("SCRIPT", row->script, 1);
    FILE *shell = popen("folder=$(mktemp -d) && trap 'rm -r \"$folder\"' EXIT && cd \"$folder\" && "
                        "sh -c \"$SCRIPT\" </dev/null 2>&1",
                        "r");
    char printed[8192] = "";
    printed[fread(printed, 1, sizeof printed - 1, shell)] = 0;
    int status = pclose(shell);
    if (WEXITSTATUS(status) != row->status || !strstr(printed, row->has)) {
        fail_msg("exit %d: %s", WEXITSTATUS(status), printed);
    }
}

int main(void) {
    struct CMUnitTest tests[COUNT_OF(cases)];
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        tests[i] =
            (struct CMUnitTest){cases[i].name, run_script, .initial_state = (void *)&cases[i]};
    }
    return cmocka_run_group_tests(tests, NULL, NULL);
}
