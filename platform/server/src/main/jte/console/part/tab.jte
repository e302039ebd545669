@param String href
@param boolean current
@param String label
<a href="${href}" aria-current="${current ? "true" : null}">${label}</a>
