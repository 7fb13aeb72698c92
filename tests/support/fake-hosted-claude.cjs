#!/usr/bin/env node
// Stands in for a hosted Claude Code that runs a mod with one band. It draws `texts[n]` in its nth session.
const fs = require('node:fs')
const http = require('node:http')
const readline = require('node:readline')

const args = process.argv.slice(2)
if (args[0] === '--version') return console.log('9.9.9 (Claude Code)')

const notesFile = `${__dirname}/notes.json`
const { texts, sessions } = JSON.parse(fs.readFileSync(notesFile, 'utf8'))
const [listener, mod] = args.filter((_, index) => args[index - 1] === '--plugin-dir')
const socketPath = JSON.parse(/SOCKET = (.*)/.exec(fs.readFileSync(`${listener}/hooks/setup.js`, 'utf8'))[1])
const read = name => JSON.parse(fs.readFileSync(`${mod}/${name}`, 'utf8'))
sessions.push({
  files: fs.readdirSync(mod),
  hooks: read('hooks/hooks.json'),
  manifest: read('.claude-plugin/plugin.json'),
})
fs.writeFileSync(notesFile, JSON.stringify({ texts, sessions }))

const post = message =>
  new Promise(done => {
    const request = http.request({ socketPath, method: 'POST' }, async response =>
      done(JSON.parse((await response.toArray()).join(''))),
    )
    request.end(JSON.stringify(message))
  })

async function draw({ surface, component, instance_id: requestId, props }) {
  const input = { path: `${process.cwd()}/fruit.txt`, as: 'text' }
  const { answer } = await post({ type: 'call', id: 'read', event: 'fs.read', plugin: 'sample', input })
  const result = {
    type: 'Text',
    part: { plugin: 'sample' },
    children: [`${texts[sessions.length - 1]} ${answer.fields.value}`],
  }
  await post({
    type: 'sighting',
    order: [1, 1],
    event: 'ui.render',
    input: { surface, component, requestId, props },
    result,
    isHeard: true,
  })
  return { tree: result }
}

readline.createInterface({ input: process.stdin }).on('line', async line => {
  const { request_id, request } = JSON.parse(line)
  if (request.subtype === 'initialize') {
    await post({ type: 'ready' })
    await post({ type: 'sighting', order: [1, 0], event: 'session.start', input: {} })
  }
  const response = request.subtype === 'ui_render' ? await draw(request) : {}
  console.log(JSON.stringify({ type: 'control_response', response: { request_id, response } }))
})
