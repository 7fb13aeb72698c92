// A shared worker. Browsers log each refused connection as an error, and from here those stay out of the page's console.

const RETRY_MS = 250

const answers = (url: string): Promise<boolean> =>
  fetch(url, { method: 'HEAD', cache: 'no-store' }).then(
    ({ ok }) => ok,
    () => false,
  )

addEventListener('connect', event => {
  const [port] = (event as MessageEvent).ports
  port?.addEventListener('message', async ({ data: url }: MessageEvent<string>) => {
    do await new Promise(resolve => setTimeout(resolve, RETRY_MS))
    while (!(await answers(url)))
    port.postMessage('back')
  })
  port?.start()
})
