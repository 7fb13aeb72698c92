// The least that Playwright can do for a picture: launch, show a line, and take a screenshot.
import { chromium } from 'playwright'

const [executablePath, path] = process.argv.slice(2)
const browser = await chromium.launch({ executablePath })
const page = await browser.newPage()
await page.setContent('<h1>Hello</h1>')
await page.screenshot({ path })
await browser.close()
