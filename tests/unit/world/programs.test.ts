import { spawnSync } from 'node:child_process'
import { utimesSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { DEFAULT_NOW } from '../../../engine/world/setting.ts'
import { makeFolder } from '../../support/cli.ts'
import { openWorld } from '../../support/world.ts'

const FILES = {
  'a.txt': 'b 2\na 10\nB 3\na 10\n',
  'no end.txt': 'one,two,three\n  padded\tline ',
  '.hidden': '',
  'src/x.js': '// TODO: é\nlet x = 1\n',
  'src/deep/y.ts': 'todo()\n',
  'run.sh': 'echo "ran $1"\nexit 3\n',
}

/** The order in which a real folder is read is not fixed, so those scripts sort. */
const SCRIPTS = String.raw`
cat a.txt 'no end.txt' nope
cat < a.txt | tac; cat src
head -n 2 a.txt; head -1 a.txt src/x.js; head -c 3 a.txt; head -n -1 a.txt
tail -n 1 'no end.txt'; tail -n +3 a.txt; tail -c 5 a.txt; tail -n 0 a.txt; tail -2 nope
wc -l a.txt src/x.js; wc -l < a.txt; cat a.txt | wc; wc -c src/x.js; wc a.txt; wc -w nope
sort a.txt; sort -k2 -n a.txt; sort -k2,2nr a.txt; sort -ru a.txt; sort -t, -k2 'no end.txt'
sort a.txt | uniq -c | sort -rn | head -2
cut -d' ' -f2 a.txt; cut -d, -f1,3- 'no end.txt'; cut -c-3 a.txt
tr a-z A-Z < a.txt; tr -d '\n' < a.txt; tr -s ' ' < 'no end.txt'; tr '[:upper:]' '[:lower:]' < a.txt; tr ' \n' _ < a.txt
sed -n 2p a.txt; sed -n '2,$p' a.txt; sed 's/a/[&]/;2d' a.txt; sed -E 's|(.) (.*)|\2 \1|' a.txt; sed 's/e/E/g' 'no end.txt'
sed -n '/^a/s/ /=/p' a.txt; sed 2q a.txt; sed -e 's/\(b\)/\1\1/I' -e '$d' a.txt; sed p nope
awk '{print $2, $1}' a.txt; awk -F, 'NR==1 {print $NF "!"}' 'no end.txt'; awk 'NR>2' a.txt; awk '/^a/ {print NR}' a.txt
grep -n a a.txt src/x.js; grep -ci b a.txt; grep -v a a.txt; grep -oE '[0-9]+' a.txt; grep -m1 -w 10 a.txt; grep 'a\|B' a.txt
grep -rni todo . | sort; grep -rl --include='*.ts' todo; grep -r --exclude-dir=deep -i todo src; grep -q z a.txt
grep a nope a.txt
awk '{n+=$2} END {print n}' a.txt; awk '{a += $2; b+=$3} END { print a, b+0 }' .hidden; paste -sd, a.txt; cat a.txt | paste -s -
ls; ls -A; ls -a src; ls -p src; ls -d s*; ls -r src a.txt src/deep; ls nope a.txt
find . -type f | sort; find src -maxdepth 1 -mindepth 1 | sort; find . -name '*.js' -o -iname '*.TS' | sort
find . -path ./src -prune -o -type f ! -name '.*' -print | sort; find a.txt -printf '%s %f %T@\n'; find nope
find src/ -type f \( -name 'x*' -o -name 'y*' \) -exec wc -l {} \; | sort; find . -name a.txt -exec head -1 {} +
find . -type f -print0 | xargs -0 -n1 basename | sort; echo a b | xargs -I% echo '<%>'; true | xargs -r echo no; echo a | xargs false
stat -c '%s %n %Y' a.txt nope; date -u -r a.txt +%FT%T; date -d @86400 '+%a %e %b'; date -u -d @0 -Iseconds; date -d @50000
basename src/x.js .js; dirname src/deep/y.ts; dirname x; realpath src/../a.txt; readlink -f src; readlink a.txt
mkdir -p out/deep && echo 1 > out/deep/f && echo 2 >> out/deep/f && cp out/deep/f out && mv out/f out/g && touch out/h; ls out; cat out/g; rm -rf out; ls -d out
echo hi | tee made | base64 | base64 -d; sha256sum made; md5sum < made; rm made
printf '%s=%d\n' a 1 b; printf '%-4s|%3s|%03d%%\t\101\n' x y 7; printf 'plain'; printf '%.2s\n' abc; echo -n a; echo -e 'a\tb'; echo 'a\tb'
test -f a.txt && [ -d src ] && [ ! -e nope ] && [ -s a.txt ] && [ 2 -gt 1 ] && [ a != b ] && [ -z '' ] && echo yes; [ -s .hidden ]
[[ -f a.txt && abc == a* && ! abc == "a*" ]] && echo yes
x='a  b'; echo $x "$x" '$x' \$x; y=; echo "[$y]" [$y]; printf '<%s>' $y "$y" "$@" $# "$0"
f=src/deep/y.ts; echo @{f##*/} @{f#*/} @{f%.*} @{f%%/*} @{#f} @{no:-none} "@{f:+set}" "@{no:-a b}" @{no:-$f} "@{no+x}"
n=$(wc -l < a.txt); echo $((n * 2 + 1)) $(( ($n - 9) / 2 )) $((n > 3)) "$(echo "a  $(echo b)")"
echo *.txt src/*/ src/*/*.ts .h* nope* "*.txt" [a-c].txt; for f in *.txt; do echo "- $f"; done
for n in 1 2 3 4; do [ $n = 2 ] && continue; if [ $n = 4 ]; then break; elif [ $n = 1 ]; then echo one; else echo $n; fi; done
while read -r word rest; do echo "$rest:$word"; done < a.txt; cat 'no end.txt' | while IFS=, read a b; do echo $b; done
n=0; until [ $n -ge 3 ]; do n=$((n+1)); done; echo $n; seq 3; seq 2 3
case "$(uname -s)" in Darwin) echo mac;; Lin*|Other) echo linux;; *) echo other;; esac
greet() { echo "hi $1"; return 4; }; greet you; echo $? $1
(cd src && pwd && ls); pwd; cd nope 2>/dev/null || echo stayed; cd src/deep; echo $PWD
cat nope 2>&1 >/dev/null | wc -l; { echo a; echo b >&2; } 2>/dev/null; cat nope &>/dev/null; echo $?; cat < nope
A=1 bash -c 'echo $A'; B=2; bash -c 'echo "[$B]"'; export B; printenv B; env -u B C=3 sh -c 'echo "[$B]$C"'; unset B; printenv B
set -eu; false || true; ! true; if false; then :; fi; false && true; echo here; false; echo not
set -o pipefail; false | true; echo $?; x=$(exit 5); echo $?; set -- p q; shift; echo "$@"
command -v cd; command -v no-such-program || echo none; which no-such-program; command echo a; timeout 5 echo b; exec echo c; echo d
cat <<E; cat <<'F'; cat <<< "$1"@n $1 \$x@nE@n$1@nF
x=1; f() { local x=2 y; echo $x; }; f; echo $x; umask 077; date -r 1700000000 +%F || . ./run.sh; echo not
sh run.sh it
echo ~/x '~' a~`
  .trim()
  .split('\n')
  .map(script => script.replaceAll('@{', '${').replaceAll('@n', '\n'))

const openWith = async world => {
  const opened = await openWorld({ world })
  return { ...opened, run: (...argv) => opened.call('process.run', { argv }) }
}

describe.runIf(process.platform === 'linux')('beside bash and the GNU programs', () => {
  const cwd = makeFolder(FILES)
  const untouched = Date.parse(DEFAULT_NOW) / 1000 - 3600
  utimesSync(join(cwd, 'a.txt'), untouched, untouched)
  const env = { LANG: 'C.UTF-8', HOME: '/home/dev', TZ: 'UTC' }

  test.each(SCRIPTS)('%s', async script => {
    const args = ['-c', script, 'name', 'first one', 'second']
    const real = spawnSync('bash', args, {
      cwd,
      encoding: 'utf8',
      env: { ...env, PATH: process.env.PATH },
      stdio: ['ignore'],
    })
    const { stdout, stderr, exitCode } = await (await openWith({ files: FILES, env })).run('bash', ...args)
    expect({ stdout, exitCode, complains: stderr !== '' }).toEqual({
      stdout: real.stdout.replaceAll(cwd, '/home/dev/forecast'),
      exitCode: real.status,
      complains: real.stderr !== '',
    })
  })
})

test.each([
  'ls -l',
  'ls /',
  'cat /proc/vmstat',
  'jq . a.txt',
  'echo [] | jq "map(.a)"',
  'echo 1.0 | jq .',
  'df nope',
  'du -s . src',
  'echo $RANDOM',
  'echo {a,b}',
  'sleep 1 &',
  'while true; do sleep 1; done',
  'f() { f; }; f',
  'echo "unended',
  'stat -f %m a.txt',
  'TZ=Asia/Tokyo date +%H',
  "echo 'a\\nb'",
  'echo changed > a.txt; ps aux 2>/dev/null | wc -l',
])('has no fixture, and changes nothing: %s', async script => {
  const { run, log } = await openWith({ files: FILES })
  await expect(run('sh', '-c', script)).rejects.toThrow('ENOENT')
  expect(log).toMatchObject([{ type: 'missing-fixture', world: { process: [{ argv: ['sh', '-c', script] }] } }])
  expect((await run('cat', 'a.txt')).stdout).toBe(FILES['a.txt'])
})

test.each([
  [`jq -r '.scripts.test, .name' package.json`, undefined],
  [`jq -r .scripts.test package.json; jq -c '.scripts | keys' package.json`, 'node --test\n["lint","test"]\n'],
  [`echo '[{"a":1},{}]' | jq '.[].a // 0'; echo '[{"a":1},{}]' | jq '.[1].a // "none"'`, '1\n"none"\n'],
  ['du -sh src; du -sk docs', '16K\tsrc\n8\tdocs\n'],
  ['df -h .', 'Filesystem      Size  Used Avail Use% Mounted on\n/dev/nvme0n1p2  468G  197G  271G  43% /\n'],
  ['date', 'Mon Jan  5 09:00:00 AM UTC 2026\n'],
  [`free -m | awk '/Mem/ {print $2}'; grep MemTotal /proc/meminfo`, '16384\nMemTotal:       16777216 kB\n'],
  [`uptime | sed 's/.*average: //'; cut -d' ' -f1 /proc/loadavg`, '1.24, 0.98, 0.76\n1.24\n'],
])('in the sample project: %s', async (script, printed) => {
  const { run } = await openWith({})
  expect((await run('sh', '-c', script).catch(() => ({}))).stdout).toBe(printed)
})

test('a backup that would be only in memory is not made when real files can be removed', async () => {
  const grants = { cwd: makeFolder({ 'a.txt': 'mine' }), allow: ['write'], recorded: new Map() }
  const { call } = await openWorld({}, { grants })
  await expect(call('process.run', { argv: ['cp', 'a.txt', 'a.bak'] })).rejects.toThrow('ENOENT')
  expect(await call('process.run', { argv: ['sh', '-c', 'cat a.txt 2>/dev/null'] })).toMatchObject({ stdout: 'mine' })
})

test('a fixture answers a command inside a script', async () => {
  const process = [
    { argv: ['gh', 'pr'], stdout: 'one\ntwo\n' },
    { argv: ['git'], error: 'ENOENT' },
  ]
  const { run, world } = await openWith({ process })
  const script = 'command -v gh; gh pr list | wc -l; git status 2>/dev/null; echo $?; which git'
  expect(await run('sh', '-c', script)).toMatchObject({ stdout: '/usr/bin/gh\n2\n127\n', exitCode: 1 })
  expect(world.inspect().unusedFixtures).toEqual([])
})

test('a file that a program looked for is offered as a fixture', async () => {
  const { run, log } = await openWith({})
  expect(await run('sh', '-c', 'cat ~/.todo 2>/dev/null || echo none')).toMatchObject({ stdout: 'none\n' })
  expect(log).toMatchObject([{ event: 'process.run', world: { project: 'sample', files: { '~/.todo': '' } } }])
})

test("sleep and date are on the story's clock", async () => {
  const { run, world } = await openWith({})
  let printed
  void run('sh', '-c', 'date +%T; sleep 2').then(({ stdout }) => (printed = stdout))
  await world.advance(1999)
  expect(printed).toBeUndefined()
  await world.advance(1)
  await expect.poll(() => printed).toBe('09:00:00\n')
})

test('any script is answered or has no fixture', async () => {
  const words = SCRIPTS.flatMap(script => script.split(' '))
  const { run } = await openWith({ files: FILES })
  const property = fc.asyncProperty(
    fc.constantFrom(...SCRIPTS),
    fc.nat(),
    fc.constantFrom(...words),
    async (script, at, word) => {
      const parts = script.split(' ')
      const outcome = await run('bash', '-c', parts.with(at % parts.length, word).join(' ')).catch(
        ({ message }) => message,
      )
      if (typeof outcome === 'string') expect(outcome).toContain('failed to start: ENOENT')
    },
  )
  await fc.assert(property, { seed: 1, numRuns: 500 })
})

test('a missing program is blamed alone, unless the call names another folder', async () => {
  const { call, run } = await openWith({ process: [{ argv: ['make'], error: 'ENOENT' }] })
  await expect(run('python3')).rejects.toThrow(/no program named "python3" was found$/)
  await expect(run('make')).rejects.toThrow(/no program named "make" was found$/)
  await expect(call('process.run', { argv: ['make'], init: { cwd: 'gone' } })).rejects.toThrow(
    /or no folder to run it in$/,
  )
})
