"""The only code that knows how earlier releases stored run folders, exported systems and rerankers.

*Format 1* is what they wrote in a folder's mtfeat.json, where today's code writes 2. Two releases wrote it,
whose step keys differ in places. The comments here call them the *first* and the *later* release.
"""
