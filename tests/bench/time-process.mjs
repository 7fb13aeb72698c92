import { execFile, spawn } from 'node:child_process'

/** The resident memory of a process and all beneath it, in MB. Pages that they share count once for each. */
function treeMemory(root) {
  return new Promise(resolve => {
    execFile('ps', ['-A', '-o', 'pid=,ppid=,rss='], (error, table) => {
      const rows = error
        ? []
        : table
            .trim()
            .split('\n')
            .map(row => row.trim().split(/\s+/).map(Number))
      const sum = pid =>
        rows.reduce((total, [id, parent, rss]) => total + (id === pid ? rss : parent === pid ? sum(id) : 0), 0)
      resolve(sum(root) / 1024)
    })
  })
}

/** Runs Node to a successful end. Memory is sampled every second, and is 0 where there is no `ps`. */
export function timeNode(args, options = {}) {
  const started = performance.now()
  const child = spawn(process.execPath, args, options)
  let output = ''
  let peakMb = 0
  for (const stream of [child.stdout, child.stderr]) stream.on('data', text => (output = (output + text).slice(-4000)))
  const sampler = setInterval(
    () => treeMemory(child.pid).then(megabytes => (peakMb = Math.max(peakMb, megabytes))),
    1000,
  )
  return new Promise((resolve, reject) => {
    child.on('close', code => {
      clearInterval(sampler)
      if (code === 0) resolve({ seconds: (performance.now() - started) / 1000, peakMb })
      else reject(new Error(`${args.join(' ')} exited with ${code}:\n${output}`))
    })
  })
}
