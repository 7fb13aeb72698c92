// Brings a fresh clone to where it can be started, tested or packed, and does only what is not done yet.
// With --browser it also gets a browser if there is none. It needs nothing but Node.
import { spawnSync } from 'node:child_process'
import { existsSync, readdirSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'

const root = fileURLToPath(new URL('..', import.meta.url))
const SOURCES = ['app', 'engine', 'renderers', 'assets', 'package.json', 'scripts', 'vite.config.ts']

function run(command, ...args) {
  console.error(`> ${[command, ...args].join(' ')}`)
  // On Windows npm and npx are batch files, which only a shell can start.
  const options = { cwd: root, stdio: 'inherit', env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } }
  const { status } =
    process.platform === 'win32'
      ? spawnSync([command, ...args].join(' '), { ...options, shell: true })
      : spawnSync(command, args, options)
  return status === 0
}

function stop(message) {
  console.error(message)
  process.exit(2)
}

/** When the file, or the newest file in the folder, last changed. 0 if there is none. */
function changedAt(name) {
  const path = join(root, name)
  const stats = statSync(path, { throwIfNoEntry: false })
  if (!stats?.isDirectory()) return stats?.mtimeMs ?? 0
  return Math.max(stats.mtimeMs, ...readdirSync(path).map(child => changedAt(join(name, child))))
}

async function hasBrowser() {
  const { findBrowser } = await import('../dist/node/index.js')
  return findBrowser().then(
    () => true,
    problem => (process.env.MODSTAGE_BROWSER ? stop(`${problem.message}. ${problem.fix}`) : false),
  )
}

function installBrowser() {
  const isDebianRoot = process.getuid?.() === 0 && existsSync('/etc/debian_version')
  if (
    isDebianRoot &&
    run('apt-get', 'update', '-qq') &&
    run('apt-get', 'install', '-y', '-qq', '--no-install-recommends', 'chromium')
  )
    return true
  return run('npx', 'playwright', 'install', 'chromium')
}

// npm 10 and 11 prepare a global install from a git URL with a second global install, of their temporary clone. That gets
// no dev dependencies, and unless it copies, it leaves a link that breaks the first install.
const { _PACOTE_NO_PREPARE_: gitUrl, npm_config_global: global, npm_config_install_links: installLinks } = process.env
if (gitUrl && global === 'true' && installLinks !== 'true')
  stop('To install modstage from a git URL, run the same command with --install-links.')

if (changedAt('node_modules/.package-lock.json') < changedAt('package-lock.json')) {
  if (!run('npm', 'ci', '--global=false', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund'))
    stop('The packages did not install.')
}

const builtAt = Math.min(...['dist/node/cli.js', 'dist/web/index.html', 'dist/types/app/api/index.d.ts'].map(changedAt))
if (builtAt < Math.max(...SOURCES.map(changedAt)) && !run('npm', 'run', 'build')) stop('The build failed.')

if (process.argv.includes('--browser') && !(await hasBrowser()) && !installBrowser()) {
  stop('No browser could be installed. Install Chrome, Chromium or Edge, or set MODSTAGE_BROWSER to one.')
}
