// page.js is imported only for what it does.
export {};
