// A clone of HEAD is installed and packaged, and then deleted; what is left must work.
import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { test } from "node:test";
import { scratchFolder, shell, startDaemon } from "../support/daemon.js";

const TENSOR = '{"dtype":"float32","shape":[2],"values":[0.1,-2.5]}';
const cwd = scratchFolder();
const run = (command, env = {}) => shell(command, { cwd, env: { MAKEFLAGS: "", ...env } }).trim();

run('git clone -q "file://$repository" checkout', { repository: resolve() });
run('make -C checkout -j"$(nproc)" install PREFIX="$PWD/my prefix"');
run('make -C checkout install DESTDIR="$PWD/staged" PREFIX=/opt/tenconv');
const staged = run("find staged ! -type d").split("\n");
const stagedPkgConfig = run("cat staged/opt/tenconv/lib/pkgconfig/tenconv.pc");
run('make -C checkout uninstall DESTDIR="$PWD/staged" PREFIX=/opt/tenconv');
run("make -C checkout deb && mv checkout/build/*.deb tenconv.deb && rm -rf checkout");
mkdirSync(`${cwd}/root`);
run("dpkg-deb -x tenconv.deb root");
writeFileSync(`${cwd}/tensor.json`, TENSOR);
writeFileSync(`${cwd}/convert.c`, readFileSync("docs/examples/convert.c"));

const INSTALLATIONS = {
  "make install": { prefix: `${cwd}/my prefix`, lib: "lib", sysroot: "" },
  "the package": {
    prefix: `${cwd}/root/usr`,
    lib: `lib/${run("dpkg-architecture -q DEB_HOST_MULTIARCH")}`,
    sysroot: `${cwd}/root`,
  },
};

for (const [origin, { prefix, lib, sysroot }] of Object.entries(INSTALLATIONS)) {
  const libdir = `${prefix}/${lib}`;
  const inside = (command) =>
    run(command, {
      PATH: `${prefix}/bin:${process.env.PATH}`,
      PKG_CONFIG_PATH: `${libdir}/pkgconfig`,
      PKG_CONFIG_SYSROOT_DIR: sysroot,
      prefix,
      libdir,
    });

  test(`${origin}: the program converts a file`, () => {
    assert.equal(inside("tenconv convert tensor.json -o t.npy && tenconv convert t.npy"), TENSOR);
  });

  test(`${origin}: the program serves its page`, async (context) => {
    const { url, stop } = await startDaemon({ program: `${prefix}/bin/tenconv` });
    context.after(stop);
    const page = await (await fetch(url)).text();
    const linked = [...page.matchAll(/(?:src|href)="([\w.]+)"/g)].map((match) => match[1]);
    assert.ok(linked.includes("main.js"));
    for (const file of linked) assert.equal((await fetch(`${url}/${file}`)).status, 200, file);
  });

  test(`${origin}: a C program links through pkg-config, shared and static`, () => {
    inside('eval "cc convert.c $(pkg-config --cflags --libs tenconv) -o shared"');
    assert.match(inside("readelf -d shared"), /\[libtenconv\.so\.\d+\]/);
    assert.equal(inside('LD_LIBRARY_PATH="$libdir" ./shared < tensor.json'), TENSOR);
    inside('eval "cc -static convert.c $(pkg-config --static --cflags --libs tenconv) -o static"');
    assert.equal(inside("./static < tensor.json"), TENSOR);
  });

  test(`${origin}: each library exports the header's functions, and nothing else`, () => {
    const header = readFileSync(`${prefix}/include/tenconv.h`, "utf8");
    const declared = header.match(/(?<!^typedef .*)\btenconv_\w+(?=\()/gm).sort();
    for (const library of ['-D "$libdir/libtenconv.so"', '-g "$libdir/libtenconv.a"']) {
      const symbols = inside(`nm --defined-only --format=just-symbols ${library}`).split("\n");
      assert.deepEqual(symbols.sort(), declared);
    }
  });

  test(`${origin}: the man page has every flag, and no fault`, () => {
    const manual = inside('MANWIDTH=200 man --warnings -M "$prefix/share/man" tenconv 2>&1');
    assert.doesNotMatch(manual, /warning:|troff/);
    const flags = inside("tenconv convert --help; tenconv serve --help").match(/--[a-z][\w-]+/g);
    assert.ok(flags.includes("--cast") && flags.includes("--max-body"));
    assert.deepEqual(
      flags.filter((flag) => !manual.includes(flag)),
      [],
    );
  });

  test(`${origin}: bash completes commands, flags and values`, () => {
    const completions = (line) =>
      inside(`set +eu
        . /usr/share/bash-completion/bash_completion
        . "$prefix/share/bash-completion/completions/tenconv"
        COMP_LINE='${line}' COMP_POINT=${line.length} COMP_WORDS=(${line.replace("=", " = ")})
        COMP_CWORD=$((\${#COMP_WORDS[@]} - 1))
        _tenconv; echo "\${COMPREPLY[*]}"`);
    for (const [line, expected] of Object.entries({
      "tenconv con": "convert",
      "tenconv convert --ca": "--cast",
      "tenconv convert --to safe": "safetensors",
      "tenconv convert --to=safe": "safetensors",
      "tenconv convert --cast bf": "bfloat16",
      "tenconv convert --layout f": "flat",
      "tenconv convert tensor.j": "tensor.json",
      "tenconv diff --b-tra": "--b-transpose",
      "tenconv diff --a-from safe": "safetensors safetensors-index",
      "tenconv diff tensor.j": "tensor.json",
      "tenconv dtypes complex1": "complex128",
      "tenconv serve --max-b": "--max-body",
    })) {
      assert.equal(completions(line), expected, line);
    }
  });
}

test("DESTDIR stages without entering the files, and uninstall leaves none", () => {
  assert.equal(staged.filter((path) => path.startsWith("staged/opt/tenconv/")).length, 9);
  assert.match(stagedPkgConfig, /^libdir=\/opt\/tenconv\/lib$/m);
  assert.equal(run("find staged ! -type d"), "");
});

test("the package has the systemd unit, and passes lintian", () => {
  assert.match(
    run("cat $(find root -name tenconv.service)"),
    /^ExecStart=\/usr\/bin\/tenconv serve/m,
  );
  run("lintian --allow-root --fail-on error,warning tenconv.deb >&2");
});
