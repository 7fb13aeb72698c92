import { posix } from 'node:path'
import { CommandLine } from './command-line.ts'
import { formatTime } from './format-time.ts'
import { fixed, noAnswer, printLines, type Program, rowOf } from './program.ts'

/** The figures of a made-up laptop that is a little busy. Sizes are in KiB. */
const LOAD = ['1.24', '0.98', '0.76']
const MEMORY = { total: 16_777_216, used: 6_815_744, free: 4_194_304, shared: 524_288, cached: 5_767_168 }
const AVAILABLE = MEMORY.total - MEMORY.used
const SWAP = 2_097_152
const DISK = { total: 490_733_568, used: 206_569_472 }

export const MACHINE_FILES: Record<string, string> = {
  '/proc/loadavg': `${LOAD.join(' ')} 2/812 48211\n`,
  '/proc/uptime': '274320.00 1920240.00\n',
  '/proc/meminfo': printLines(
    Object.entries({
      MemTotal: MEMORY.total,
      MemFree: MEMORY.free,
      MemAvailable: AVAILABLE,
      Buffers: 0,
      Cached: MEMORY.cached,
      SwapTotal: SWAP,
      SwapFree: SWAP,
    }).map(([name, size]) => `${`${name}:`.padEnd(16)}${String(size).padStart(8)} kB`),
  ),
}

/** As `-h` prints a size: rounded up, with a decimal below ten. */
export function readableSize(kib: number): string {
  const power = Math.max(0, Math.floor(Math.log2(kib) / 10))
  const size = kib / 1024 ** power
  return kib === 0 ? '0' : (size < 10 ? (Math.ceil(size * 10) / 10).toFixed(1) : Math.ceil(size)) + 'KMGT'.charAt(power)
}

const free: Program = args => {
  const units = { '': 1, '-k': 1, '-b': 1 / 1024, '-m': 1024, '-g': 1024 ** 2, '-h': 1 }
  const unit = rowOf(units, args.join(' '))
  const shown = (kib: number): string =>
    args[0] === '-h' ? readableSize(kib) + (kib > 0 ? 'i' : 'B') : String(Math.floor(kib / unit))
  const row = (name: string, cells: string[]): string => name.padEnd(8) + cells.map(cell => cell.padStart(12)).join('')
  return printLines([
    row('', ['total', 'used', 'free', 'shared', 'buff/cache', 'available']),
    row('Mem:', [...Object.values(MEMORY), AVAILABLE].map(shown)),
    row('Swap:', [SWAP, 0, SWAP].map(shown)),
  ])
}

/** Every path is on the one disk. */
const df: Program = (args, { files, cwd }) => {
  const line = new CommandLine(args, { readable: '-h', portable: '-P', noEffect: '-k' })
  if (line.operands.some(name => name !== '/' && !files.find(posix.resolve(cwd, name)))) noAnswer()
  const sizes = [DISK.total, DISK.used, DISK.total - DISK.used].map(line.has('readable') ? readableSize : String)
  const share = `${Math.ceil((100 * DISK.used) / DISK.total)}%`
  const heads = line.has('readable')
    ? ['Size', 'Used', 'Avail', 'Use%']
    : [
        line.has('portable') ? '1024-blocks' : '1K-blocks',
        'Used',
        'Available',
        line.has('portable') ? 'Capacity' : 'Use%',
      ]
  const cells = [...sizes, share]
  const widths = heads.map((head, index) =>
    Math.max(head.length, cells[index]?.length ?? 0, index < sizes.length ? 5 : 0),
  )
  const row = (first: string, middle: string[], last: string): string =>
    [first.padEnd(14), ...middle.map((cell, index) => cell.padStart(widths[index] ?? 0)), last].join(' ')
  const disks = Array.from({ length: line.operands.length || 1 }, () => row('/dev/nvme0n1p2', cells, '/'))
  return printLines([row('Filesystem', heads, 'Mounted on'), ...disks])
}

const uptime: Program = (args, { setting }) => {
  if (args.length > 0) return args.join(' ') === '-p' ? 'up 3 days, 4 hours, 12 minutes\n' : noAnswer()
  return ` ${formatTime('%T', setting.clock.now())} up 3 days,  4:12,  1 user,  load average: ${LOAD.join(', ')}\n`
}

export const MACHINE_PROGRAMS: Record<string, Program> = {
  df,
  free,
  hostname: fixed({ '': 'laptop', '-s': 'laptop' }),
  nproc: fixed({ '': '8', '--all': '8' }),
  uname: fixed({
    '': 'Linux',
    '-s': 'Linux',
    '-r': '6.8.0',
    '-m': 'x86_64',
    '-n': 'laptop',
    '-sr': 'Linux 6.8.0',
    '-sm': 'Linux x86_64',
    '-a': 'Linux laptop 6.8.0 #1 SMP x86_64 GNU/Linux',
  }),
  uptime,
}
