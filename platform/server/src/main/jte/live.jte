<%-- In a page's head: goes to the address once the page there has another state. --%>
@param String root
@param String url
@param String state
@param int seconds
<script defer src="${root}assets/live.js" data-url="${url}" data-state="${state}"></script>
<noscript><meta http-equiv="refresh" content="${seconds}; url=${url}"></noscript>
