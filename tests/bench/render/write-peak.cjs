// Preloaded, it writes the process's peak resident memory, in KB, to the file that PEAK_FILE names.
const { writeFileSync } = require('node:fs')

process.on('exit', () => writeFileSync(process.env.PEAK_FILE, String(process.resourceUsage().maxRSS)))
