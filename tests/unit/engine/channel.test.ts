import { expect, test, vi } from 'vitest'
import { Channel } from '../../../engine/host/process/channel.ts'

function pair() {
  const [heard, writes] = [[], []]
  const far = new Channel(message => near.receive(message), { note: text => heard.push(text) })
  const near = new Channel(message => {
    writes.push(message)
    far.receive(message)
  }, {})
  return { near, heard, writes }
}

test('what is mentioned goes with the next message, ahead of it', async () => {
  const { near, heard, writes } = pair()
  near.mention('note', 'first')
  near.mention('note', 'second')
  await near.ask('note', 'third')
  expect(heard).toEqual(['first', 'second', 'third'])
  expect(writes).toHaveLength(1)
})

test('what is mentioned arrives when no message follows', async () => {
  const { near, heard, writes } = pair()
  near.mention('note', 'first')
  near.tell('note', 'second')
  near.mention('note', 'third')
  await vi.waitFor(() => expect(heard).toEqual(['first', 'second', 'third']))
  expect(writes).toHaveLength(2)
})
