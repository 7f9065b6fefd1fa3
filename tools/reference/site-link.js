// TypeDoc writes this link as it is given, whatever the depth of the page.
for (const link of document.querySelectorAll('a[href="../"]')) {
  link.href = `${document.documentElement.dataset.base}../`;
}
