import { defineConfig } from '@playwright/test';
import { devices, launchOptions } from './scripts/chromium.js';

// A test runs on each device that its title names, and on the desktop if it names none.
export default defineConfig({
  testDir: 'tests/browser',
  timeout: 120_000,
  expect: { timeout: 20_000 },
  forbidOnly: Boolean(process.env.CI),
  workers: 1,
  reporter: 'list',
  use: { launchOptions, locale: 'en-GB', screenshot: 'only-on-failure', actionTimeout: 40_000 },
  projects: [
    { name: 'phone', use: devices.phone, grep: /@phone/ },
    { name: 'sideways', use: devices.sideways, grep: /@sideways/ },
    { name: 'desktop', use: devices.desktop, grep: /@desktop|^(?!.*@(phone|sideways))/ },
    { name: 'engines', testDir: 'tests/engines', timeout: 600_000 },
    { name: 'ship', testDir: 'tests/ship', timeout: 1_200_000 },
  ],
});
