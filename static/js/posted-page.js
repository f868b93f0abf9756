// A page that answers a form is never stored, so Back would lead to the browser's own error.
// This makes its place in the history an ordinary visit to the same address.
history.replaceState(null, "", location.href);
