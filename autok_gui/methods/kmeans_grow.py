"""The default sweep: search on a small sample, refine on a larger one, measure on all rows."""

from collections.abc import Callable

import numpy as np

from autok_gui.arrays import Floats
from autok_gui.methods.kmeans_coreset import Frame, Strata
from autok_gui.methods.kmeans_pass import tally, to_partition
from autok_gui.methods.kmeans_sample import Fit, Sample
from autok_gui.methods.kmeans_search import Search, E_
from autok_gui.methods.kmeans_settle import settle
from autok_gui.methods.results import Partition
from autok_gui.methods.threads import in_threads
from autok_gui.progress import Progress
import time
T={}

def grow(points, ks, seed, progress):
    t=time.thread_time()
    def lap(n):
        nonlocal t
        T[n]=round((time.thread_time()-t)*1000);t=time.thread_time()
    top=ks[-1]
    small=len(points)<=8000
    if small:
        frame=Frame(points); sample=Sample(frame.into(points),np.ones(len(points)),np.float32); fine=Sample(frame.into(points),np.ones(len(points)),np.float64)
    else:
        strata=Strata(points,top+12,seed,progress);frame=strata.frame
        sample=strata.coreset(max(E_("M",2500),100*top))
        size=max(E_("M2",30000),500*top)
        fine=strata.whole() if len(points)<=size else strata.coreset(size)
    lap('core')
    s=Search(sample,top,seed,progress,E_("RIV",3),E_("TOL",1e-3))
    for r in range(E_("ROUNDS",1)):
        for k in range(2,s.top+1): s.grow(k)
        s.regroup(range(2,top//2+1))
        for k in range(s.top-1,1,-1): s.shrink(k)
    lap('search')
    fits=list(in_threads(lambda k:fine.race(s.fits[k].centres[None],E_("TOL2",2e-4),progress),ks))
    if small: fits=[settle(fine,f,progress) for f in fits]
    lap('fine')
    out=[to_partition(points,f,progress) for f in tally(points,[frame.back(f.centres) for f in fits],progress)]
    lap('pass')
    return out
